// The pending decision, as buttons and as places on the map.

import { byId, fill, make } from "../page.js";

const words = byId("words").dataset;
const box = byId("answers");
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const DOUBLE_TAP = 450; // milliseconds
let usesKeys = false;

export function clearQuestion(track) {
  box.replaceChildren();
  track.clear();
}

export function ask(turn, track, send) {
  clearQuestion(track);
  // The next question may be up before the second half of a double tap, which must not answer it.
  const answer = (value) => {
    box.classList.add("answered");
    setTimeout(() => box.classList.remove("answered"), DOUBLE_TAP);
    send(value);
  };
  const choose = (option) => {
    if (option.risk !== "out" || confirm(fill(words.confirm, { consequence: option.detail }))) answer(option.answer);
  };
  const groups = [...new Set(turn.options.map(({ group }) => group))];
  const list = make("div", { className: `options ${turn.kind}` });
  const tabs = groups.map((group) => make("button", { className: "button small", onclick: () => show(group) }, group));

  function show(group) {
    const options = turn.options.filter((option) => option.group === group);
    tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", groups[index] === group));
    list.classList.toggle("places", options.some(({ at }) => at));
    list.replaceChildren(...options.map((option) => button(option, turn.kind, track, choose)));
    track.showTargets(options, choose);
  }

  box.append(...(groups.length > 1 ? [make("div", { className: "row groups" }, ...tabs)] : []), list);
  show(groups[0]);
  if (turn.options.some(({ reach }) => reach.length)) track.showRanges(turn.options);
  if (turn.design) box.append(steppers(turn.design, turn.options[0].answer, answer));
  if (usesKeys) list.firstChild.focus({ preventScroll: true });
}

function button(option, kind, track, choose) {
  const isGear = kind === "gear";
  const element = make(
    "button",
    { className: `tap ${option.risk} ${isGear ? `gear-${option.answer}` : ""}`, onclick: () => choose(option) },
    make("span", {}, make("b", {}, option.label), option.detail && make("small", {}, option.detail)),
  );
  if (isGear) element.setAttribute("aria-keyshortcuts", option.answer);
  element.onfocus = () => track.highlight(option);
  element.onpointerenter = (event) => event.pointerType === "mouse" && track.highlight(option);
  element.onpointerleave = () => track.highlight(null);
  return element;
}

function steppers({ parts, least, totals }, start, answer) {
  const design = [...start];
  const total = () => design.reduce((sum, points) => sum + points);
  const left = make("span", { role: "status" });
  const build = make("button", { className: "button primary", onclick: () => answer(design) }, words.build);
  const rows = parts.map((part, index) => {
    const step = (sign, by, label) =>
      make("button", { className: "button", ariaLabel: fill(label, { part }), onclick: () => update(index, by) }, sign);
    return make("div", { className: "stepper" }, make("span", {}, part), step("−", -1, words.fewer), make("b", {}), step("+", 1, words.more));
  });

  function update(index, by) {
    design[index] += by;
    rows.forEach(({ children: [, fewer, points, more] }, part) => {
      points.textContent = design[part];
      fewer.disabled = design[part] <= least;
      more.disabled = total() >= totals.at(-1);
    });
    const spent = totals.indexOf(total());
    build.disabled = spent < 0;
    const next = totals.find((each) => each >= total());
    left.textContent = spent > 0 ? fill(words.teamPoints, { points: spent }) : fill(words.pointsLeft, { points: next - total() });
  }

  update(0, 0);
  return make("details", {}, make("summary", {}, words.ownDesign), ...rows, make("div", { className: "row spread" }, left, build));
}

addEventListener("pointerdown", () => (usesKeys = false));
addEventListener("keydown", (event) => {
  usesKeys = true;
  const buttons = [...box.querySelectorAll(".options button")];
  if (event.altKey || event.ctrlKey || event.metaKey || !buttons.length) return;
  if (event.key in STEPS) {
    event.preventDefault();
    const at = buttons.indexOf(document.activeElement);
    buttons.at(at < 0 ? 0 : (at + STEPS[event.key]) % buttons.length).focus();
  } else if (!event.repeat) {
    buttons.find((each) => each.getAttribute("aria-keyshortcuts") === event.key)?.click();
  } else if (event.key === "Enter") {
    event.preventDefault(); // a key held down must not answer the next question too
  }
});
