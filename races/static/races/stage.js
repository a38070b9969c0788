// The cars and debris on the map, and the camera over it.

const BODY = "M-.5-.24h.13v.16l.1-.08h.27l.12.09h.26v-.16h.12v.46H.38v-.16H.12L0 .16h-.27l-.1-.08v.16H-.5z";
const WHEELS = "M-.36-.33h.24v.15h-.24zM-.36.18h.24v.15h-.24zM.12-.3h.2v.14h-.2zM.12.16h.2v.14h-.2z";
const SMALLEST_CAR = 17; // pixels
const ZOOMED_CAR = 20;
const LABEL = { width: 30, height: 13 };
const NEAR = [[0, -16], [0, 16], [27, 0], [-27, 0]]; // where a label may go, from its car
const FAR = [[0, -30], [0, 30]];

export function draw(parent, name, attributes) {
  const element = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return parent.appendChild(element);
}

export class Stage {
  constructor(svg, carSize, rows) {
    Object.assign(this, { svg, carSize, whole: svg.getAttribute("viewBox"), centre: null, closeUp: null });
    this.debris = draw(svg, "g", {});
    this.markers = new Map([...rows].reverse().map(([car, row]) => [car, this.#marker(row)]));
    this.measure();
  }

  #marker(row) {
    const group = draw(this.svg, "g", { class: `marker ${row.className}`, "data-car": row.dataset.car });
    const shape = draw(group, "g", {});
    draw(shape, "path", { class: "wheels", d: WHEELS });
    draw(shape, "path", { class: "body", d: BODY });
    const label = draw(group, "text", {});
    label.textContent = row.dataset.code;
    return { group, shape, label, spot: NEAR[0] };
  }

  /** To be called when the map's size on the screen changes. */
  measure() {
    const [, , width, height] = this.whole.split(" ");
    this.box = this.svg.getBoundingClientRect();
    this.fitted = Math.max(width / (this.box.width || 1), height / (this.box.height || 1)); // map units to a pixel
  }

  /** Zooms in to the usual distance, or out to the whole map. For any other, set `closeUp` to map units to a pixel. */
  set zoomed(zoomed) {
    this.closeUp = zoomed ? Math.min(this.fitted * 0.6, this.carSize / ZOOMED_CAR) : null;
  }

  get zoomed() {
    return this.closeUp !== null;
  }

  get unitsPerPixel() {
    return this.closeUp ?? this.fitted;
  }

  showDebris(points) {
    this.debris.replaceChildren();
    for (const [cx, cy] of points) draw(this.debris, "circle", { class: "debris", cx, cy, r: this.carSize / 6 });
  }

  /** `places` maps each car to its x, y and heading, or to null once it has left the track. */
  show(places, order, followed) {
    const unit = this.unitsPerPixel;
    const size = Math.max(this.carSize, SMALLEST_CAR * unit);
    for (const [car, { group, shape }] of this.markers) {
      const place = places.get(car);
      group.classList.toggle("gone", !place);
      group.classList.toggle("followed", car === followed);
      if (!place) continue;
      group.setAttribute("transform", `translate(${place.x} ${place.y})`);
      shape.setAttribute("transform", `rotate(${place.heading}) scale(${size})`);
    }
    this.#label(new Set([followed, ...order].filter((car) => places.get(car))), places, unit);
  }

  /** Each label in turn takes a spot on the map, clear of the cars and of the labels before it. One that finds none is hidden. */
  #label(cars, places, unit) {
    const at = (car, [dx, dy]) => [places.get(car).x / unit + dx, places.get(car).y / unit + dy];
    const clearOf = (points, [x, y], width) =>
      points.every(([otherX, otherY]) => Math.abs(otherX - x) >= width || Math.abs(otherY - y) >= LABEL.height);
    const bodies = [...cars].map((car) => at(car, [0, 0]));
    const labels = [];
    const [, , width, height] = this.whole.split(" ");
    const inView = ([x, y]) =>
      this.zoomed ||
      (Math.abs(2 * x - width / unit) <= this.box.width - LABEL.width && Math.abs(2 * y - height / unit) <= this.box.height - LABEL.height);
    const free = (point) => inView(point) && clearOf(labels, point, LABEL.width) && clearOf(bodies, point, (LABEL.width + SMALLEST_CAR) / 2);
    for (const car of cars) {
      const marker = this.markers.get(car);
      // The near spot that it had comes first, so that a label does not hop about.
      const spot = [marker.spot, ...NEAR, ...FAR].find((each) => free(at(car, each)));
      marker.label.classList.toggle("gone", !spot);
      if (!spot) continue;
      if (NEAR.includes(spot)) marker.spot = spot;
      labels.push(at(car, spot));
      marker.label.setAttribute("transform", `scale(${unit}) translate(${spot})`);
    }
  }

  /** `ease` is the share of the way that the camera moves towards its subject. */
  aim(place, ease) {
    if (place) {
      const { x, y } = this.centre ?? place;
      this.centre = { x: x + (place.x - x) * ease, y: y + (place.y - y) * ease };
    }
    const [width, height] = [this.box.width * this.unitsPerPixel, this.box.height * this.unitsPerPixel];
    const close = this.centre && `${this.centre.x - width / 2} ${this.centre.y - height / 2} ${width} ${height}`;
    this.svg.setAttribute("viewBox", (this.zoomed && close) || this.whole);
  }
}
