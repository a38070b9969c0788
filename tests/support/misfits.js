// Describes each text that does not fit. See `assert_fits`.
(shortened) => {
  const SLACK = 1.5; // for rounding, and the slant of an italic
  const faults = [];
  const width = document.documentElement.scrollWidth;
  if (width > innerWidth) faults.push(`the page is ${width} px wide`);

  const misfit = (element, text) => {
    let across = true;
    let down = true;
    for (let box = element; box && box !== document.body; box = box.parentElement) {
      const style = getComputedStyle(box);
      const edge = box.getBoundingClientRect();
      if (style.overflowX === "hidden" && edge.width <= 1) return null; // for screen readers
      across &&= !/auto|scroll/.test(style.overflowX);
      down &&= !/auto|scroll/.test(style.overflowY);
      const holds = style.display !== "inline" && box.matches("button, .button, .tap, .badge, .card, th, td");
      const outside = text.left < edge.left - SLACK || text.right > edge.right + SLACK;
      if (across && outside && (holds || style.overflowX !== "visible")) return `is wider than <${box.localName} class="${box.className}">`;
      const below = (text.top + text.bottom) / 2 > edge.bottom;
      if (down && below && style.overflowY !== "visible") return `is taller than <${box.localName} class="${box.className}">`;
    }
    return across && (text.left < -SLACK || text.right > innerWidth + SLACK) ? "is off the screen" : null;
  };

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const element = node.parentElement;
    if (!node.data.trim() || !element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    if (element.closest("svg") || (shortened && element.closest(shortened))) continue;
    const range = document.createRange();
    range.setStart(node, node.data.search(/\S/));
    range.setEnd(node, node.data.trimEnd().length);
    const fault = [...range.getClientRects()].map((line) => misfit(element, line)).find(Boolean);
    if (fault) faults.push(`“${node.data.trim()}” ${fault}`);
  }
  return faults;
}
