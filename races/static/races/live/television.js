// Online races on the television: the whole map, the order and the latest remark, with nothing to press.

import { fill } from "../page.js";
import { Server } from "./server.js";
import { Track } from "./track.js";

const MS_PER_SPACE = 60;
const LONGEST_BATCH = 3000; // milliseconds in which the moves of one answer are shown
const LONGEST_FINISH = 8000;

let broadcasts = [];

class Broadcast {
  constructor(element) {
    const { api, step, carSize } = element.dataset;
    Object.assign(this, { element, events: [], race: null, showing: false });
    this.rows = new Map([...element.querySelectorAll("li")].map((row) => [Number(row.dataset.car), row]));
    this.track = new Track(element.querySelector(".map"), Number(carSize), this.rows);
    this.track.overview = true;
    this.server = new Server({ api, step: Number(step) }, (race) => this.#arrive(race), (signal) => this.#showTurn(signal));
    this.server.watch();
  }

  get isFinishing() {
    return this.showing && this.race.state === "finished";
  }

  #arrive(race) {
    if (this.race) this.events.push(...race.events);
    else race.events.forEach((event) => this.#tell(event));
    this.race = race;
    if (!this.showing) this.#showEvents();
  }

  async #showEvents() {
    this.showing = true;
    while (this.events.length) {
      const batch = this.events.splice(0);
      const timeFor = ({ paths }) => MS_PER_SPACE * Math.max(0, ...paths.map(({ points }) => points.length));
      const wanted = batch.reduce((sum, event) => sum + timeFor(event), 0);
      const pace = Math.min(1, (this.isFinishing ? LONGEST_FINISH : LONGEST_BATCH) / wanted);
      for (const event of batch) {
        this.#tell(event);
        await Promise.all(event.paths.map(({ car, points }) => this.track.drive(car, points, timeFor(event) * pace)));
      }
    }
    this.showing = false;
    if (this.race.scene) this.#showScene(this.race.scene);
  }

  #showScene(scene) {
    this.#write(".stage", scene.stage);
    this.#write(".weather", scene.weather);
    this.element.querySelector(".screen").classList.toggle("wet", scene.wet);
    this.track.followed = this.race.turn?.car ?? null;
    this.track.showScene(scene);
    scene.cars.forEach(({ car, gear, at, standing, lap_time }, place) => {
      const row = this.rows.get(car);
      row.querySelector("i").textContent = place + 1;
      row.querySelector("small").textContent = standing ?? (at ? gear : (lap_time ?? ""));
      row.querySelector("span").textContent = this.race.seats[car].name;
      row.classList.toggle("awaited", car === this.race.turn?.car);
      row.parentNode.append(row);
    });
    this.#showTurn("ok");
  }

  #showTurn(signal) {
    const { waitingFor, paused, offline } = this.element.dataset;
    const driver = this.race?.turn && this.race.seats[this.race.turn.car].name;
    this.#write("h2 .awaited", signal === "ok" ? driver && fill(waitingFor, { driver }) : offline);
    this.#write(".paused", this.race?.state === "paused" ? paused : "");
  }

  #tell({ commentary }) {
    if (commentary.length) this.#write(".remark", commentary.join(" "));
  }

  #write(selector, text) {
    this.element.querySelector(selector).textContent = text ?? "";
  }
}

function tuneIn() {
  for (const { element, server } of broadcasts) if (!element.isConnected) server.stop();
  const known = new Map(broadcasts.map((each) => [each.element, each]));
  broadcasts = [...document.querySelectorAll(".broadcast")].map((element) => known.get(element) ?? new Broadcast(element));
}

document.addEventListener("htmx:load", tuneIn);
// The last cars cross the line before the standings come back.
document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.target.id === "on-air" && broadcasts.some((each) => each.isFinishing)) event.preventDefault();
});
tuneIn();
