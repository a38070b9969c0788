// Small helpers for the scripts of the replay and of the online race.

export const byId = (id) => document.getElementById(id);

/** A sentence from the page, with its {placeholders} filled in. */
export const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** A new element. Children that are strings stay text. */
export function make(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children.filter((child) => child !== null && child !== undefined));
  return element;
}
