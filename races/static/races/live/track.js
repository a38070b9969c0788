// The map of an online race: the cars, the camera, and the spaces that can be tapped.

import { along } from "../playback.js";
import { draw, Stage } from "../stage.js";

const THUMB = 40; // pixels between spaces that can be tapped
const CRUISING_CAR = 22; // pixels
const MARGIN = 44; // pixels
const GLIDE = 260; // milliseconds
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Calls `frame` with a share that rises to 1. A hidden page gets no animation frames, so it goes there at once. */
function animate(milliseconds, frame) {
  if (document.hidden || stillness.matches || milliseconds < 20) return Promise.resolve(frame(1));
  const started = performance.now();
  return new Promise((resolve) => {
    const late = setTimeout(() => tick(Infinity), milliseconds + 200);
    let done = false;
    function tick(now) {
      if (done) return;
      const share = Math.max(0, Math.min(1, (now - started) / milliseconds));
      frame(share);
      done = share === 1;
      if (done) resolve(clearTimeout(late));
      else requestAnimationFrame(tick);
    }
    requestAnimationFrame(tick);
  });
}

export class Track {
  constructor(svg, carSize, rows) {
    this.ranges = draw(svg, "g", { class: "ranges" });
    this.stage = new Stage(svg, carSize, rows);
    this.spots = draw(svg, "g", { class: "targets" });
    Object.assign(this, { svg, places: new Map(), order: [], followed: null, overview: false, targets: [], flights: 0 });
    this.#listen();
  }

  showScene(scene) {
    this.order = scene.cars.map(({ car }) => car);
    this.places = new Map(scene.cars.map(({ car, at, heading }) => [car, at && { x: at[0], y: at[1], heading }]));
    this.stage.showDebris(scene.debris);
    this.#draw();
  }

  /** The car that the camera is on: the one asked for, or else the first that is on the track. */
  get subject() {
    return [this.followed, ...this.order].find((car) => this.places.get(car));
  }

  inView(points) {
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    return points.some(([px, py]) => px > x && px < x + width && py > y && py < y + height);
  }

  async drive(car, points, milliseconds) {
    const [camera, flight] = [this.#camera(), ++this.flights];
    await animate(milliseconds, (share) => {
      this.places.set(car, along(points, share));
      if (!this.overview && flight === this.flights) this.#move(camera, this.#cruising(), Math.min(1, 2 * share));
      this.#draw();
    });
  }

  /** Goes back to the whole map, or to the followed car. */
  settle() {
    return this.#fly(this.overview ? null : this.#cruising());
  }

  /** Dots for where each option may lead, coloured by its answer, with the car and all of them in view. */
  showRanges(options) {
    for (const { answer, reach } of [...options].reverse()) {
      const dots = draw(this.ranges, "g", { class: `gear-${answer}`, "data-answer": answer });
      for (const [cx, cy] of reach) draw(dots, "circle", { cx, cy, r: 2.6 + 0.55 * answer });
    }
    const own = this.places.get(this.followed);
    const points = [...options.flatMap(({ reach }) => reach), ...(own ? [[own.x, own.y]] : [])];
    this.#fly(this.#framing(points, this.stage.carSize / CRUISING_CAR, Infinity));
  }

  /** Lights up the options that are places. Of those on one place the first is taken, as it is the cheapest. */
  showTargets(options, choose) {
    this.spots.replaceChildren();
    this.choose = choose;
    this.targets = options.filter(({ at }, index) => at && options.findIndex((other) => `${other.at}` === `${at}`) === index);
    if (!this.targets.length) return;
    const pitch = this.stage.carSize * 0.9;
    for (const option of this.targets) {
      const spot = draw(this.spots, "g", { class: `target ${option.risk}`, transform: `translate(${option.at})`, "data-at": option.at });
      draw(spot, "circle", { r: pitch * 0.43 });
      const size = pitch * Math.min(0.5, 1.25 / Math.max(1, option.mark?.length ?? 1));
      draw(spot, "text", {}).textContent = option.mark ?? "";
      spot.lastChild.style.fontSize = `${size}px`;
      // A car that may stay where it is must still show which way it points.
      const own = this.places.get(this.followed);
      if (`${option.at}` === `${own?.x},${own?.y}`) {
        spot.classList.add("own");
        spot.lastChild.style.fontSize = `${size / 2}px`;
        spot.lastChild.setAttribute("y", pitch * 0.43);
      }
    }
    this.#fly(this.#framing(this.targets.map(({ at }) => at), pitch / THUMB, pitch / (0.85 * THUMB)));
  }

  /** Points out one option, and brings it into view. */
  highlight(option) {
    for (const dots of this.ranges.children) dots.classList.toggle("faint", !!option && dots.dataset.answer !== `${option.answer}`);
    for (const spot of this.spots.children) spot.classList.toggle("pointed", spot.dataset.at === `${option?.at}`);
    if (!option?.at) return;
    // A glide that is under way keeps its zoom, or the spaces would stay too small to aim at.
    const camera = (this.svg.classList.contains("moving") && this.goal) || this.#camera();
    const [x, y] = option.at;
    const hidden = (offset, pixels) => Math.abs(offset) / camera.unit > (pixels - THUMB) / 2;
    if (hidden(x - camera.x, this.stage.box.width) || hidden(y - camera.y, this.stage.box.height)) this.#fly({ ...camera, x, y });
  }

  clear() {
    this.targets = [];
    this.ranges.replaceChildren();
    this.spots.replaceChildren();
  }

  #camera() {
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    return { x: x + width / 2, y: y + height / 2, unit: this.stage.unitsPerPixel };
  }

  #cruising() {
    const place = this.places.get(this.subject);
    return place && { x: place.x, y: place.y, unit: this.stage.carSize / CRUISING_CAR };
  }

  /** A camera that holds these points, between two scales. If they do not fit, it keeps the first in view. */
  #framing(points, closest, farthest) {
    const sides = [this.stage.box.width, this.stage.box.height].map((pixels) => Math.max(1, pixels - 2 * MARGIN));
    const spans = [0, 1].map((axis) => points.map((point) => point[axis])).map((values) => [Math.min(...values), Math.max(...values)]);
    const unit = Math.min(farthest, Math.max(closest, ...spans.map(([low, high], axis) => (high - low) / sides[axis])));
    const [x, y] = spans.map(([low, high], axis) => {
      const slack = (sides[axis] * unit) / 2;
      return Math.max(points[0][axis] - slack, Math.min(points[0][axis] + slack, (low + high) / 2));
    });
    return { x, y, unit };
  }

  async #fly(to) {
    const [from, flight] = [this.#camera(), ++this.flights];
    this.goal = to;
    this.svg.classList.add("moving");
    await animate(to ? GLIDE : 0, (share) => {
      if (flight !== this.flights) return;
      this.#move(from, to, share * (2 - share));
      this.#draw();
    });
    if (flight === this.flights) this.svg.classList.remove("moving");
  }

  #move(from, to, share) {
    const between = (name) => from[name] + (to[name] - from[name]) * share;
    this.stage.closeUp = to ? between("unit") : null;
    this.stage.aim(to && { x: between("x"), y: between("y") }, 1);
  }

  #draw() {
    this.stage.show(this.places, this.order, this.followed);
  }

  /** A drag moves the map, and a tap takes the nearest space that is lit. */
  #listen() {
    let drag = null;
    this.svg.addEventListener("pointerdown", (event) => {
      drag = { x: event.clientX, y: event.clientY, from: this.#camera(), moved: false };
    });
    this.svg.addEventListener("pointermove", (event) => {
      if (!drag || !event.buttons || !this.stage.zoomed) return;
      const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
      drag.moved ||= Math.hypot(dx, dy) > 10;
      const { x, y, unit } = drag.from;
      if (drag.moved) this.#move(drag.from, { x: x - dx * unit, y: y - dy * unit, unit }, 1);
    });
    this.svg.addEventListener("click", (event) => {
      // Nothing is taken back, so a tap on a map that is still gliding, or too small to aim at, counts for nothing.
      if (drag?.moved || this.svg.classList.contains("moving") || !this.stage.zoomed) return;
      const tap = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
      const distance = ({ at }) => Math.hypot(at[0] - tap.x, at[1] - tap.y);
      const [nearest] = [...this.targets].sort((a, b) => distance(a) - distance(b));
      if (nearest && distance(nearest) < this.stage.carSize * 0.7) this.choose(nearest);
    });
    addEventListener("resize", () => {
      this.stage.measure();
      this.#move(this.#camera(), this.stage.zoomed ? this.#camera() : null, 1);
      this.#draw();
    });
  }
}
