// The replay's controls. Playing moves a whole turn's cars together; stepping and scrubbing go a move at a time.

import { along, endOfNextTurn, route, unpack } from "./playback.js";
import { byId, fill } from "./page.js";
import { Stage } from "./stage.js";

const MS_PER_POINT = 45;
const MS_PER_TURN = 300;
const CAMERA_LAG = 120; // milliseconds

const playback = JSON.parse(byId("playback").textContent);
const moments = unpack(playback.frames);
const last = moments.length - 1;
const words = document.querySelector(".screen").dataset;
const rows = new Map([...document.querySelectorAll(".timing li")].map((row) => [Number(row.dataset.car), row]));
const remarks = [...document.querySelectorAll(".commentary li")];
const stage = new Stage(document.querySelector(".screen .map"), playback.carSize, rows);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

let index = 0;
let playing = false;
let chosen = null; // the car that the viewer has picked to follow
let animation = 0;

function restingPlaces() {
  const place = ({ path, heading }) => (path.length ? { x: path.at(-1)[0], y: path.at(-1)[1], heading } : null);
  return new Map([...rows.keys()].map((car) => [car, place(moments[index].cars[car])]));
}

function drawCars(places, ease = 1) {
  const followed = [chosen, ...moments[index].order].find((car) => places.get(car));
  stage.show(places, moments[index].order, followed);
  stage.aim(places.get(followed), ease);
}

function drawRow(car, place) {
  const row = rows.get(car);
  const { gear, panel, path } = moments[index].cars[car];
  row.querySelector(".place").textContent = place + 1;
  const ending = playback.finishers.includes(car) ? words.finished : words.out;
  row.querySelector(".gear").textContent = path.length ? gear : ending;
  for (const gauge of row.querySelectorAll("[data-gauge]")) {
    const value = panel[gauge.dataset.gauge];
    gauge.querySelector("span").textContent = value;
    gauge.querySelector("progress")?.setAttribute("value", value);
  }
  // Only a row that is out of place is moved, since moving one takes the keyboard's focus from it.
  const there = row.parentNode.children[place];
  if (there !== row) there.before(row);
}

function drawBoards() {
  const { turn, order, weather, wet, cars } = moments[index];
  byId("lap").textContent = index === last ? words.finalOrder : fill(words.lap, { lap: Math.max(1, cars[order[0]].lap) });
  byId("turn").textContent = turn ? fill(words.turn, { turn }) : words.onGrid;
  byId("weather").textContent = weather;
  document.querySelector(".screen").classList.toggle("wet", wet);
  stage.showDebris(moments[index].debris);
  byId("scrub").value = index;
  byId("scrub").setAttribute("aria-valuetext", fill(words.move, { move: index, moves: last, turn }));
  order.filter((car) => rows.has(car)).forEach(drawRow);
  for (const remark of remarks) remark.hidden = Number(remark.dataset.frame) > index;
  const latest = remarks.findLast((remark) => !remark.hidden);
  byId("ticker").textContent = latest?.lastChild.textContent ?? "";
  latest?.parentNode.scrollTo(0, latest.offsetTop);
}

function show(frame) {
  cancelAnimationFrame(animation);
  index = Math.max(0, Math.min(last, frame));
  drawBoards();
  drawCars(restingPlaces());
}

function playNextTurn(started) {
  const to = endOfNextTurn(moments, index);
  const routes = [...rows.keys()].map((car) => [car, route(moments, car, index, to)]);
  const longest = Math.max(...routes.map(([, points]) => points.length));
  const duration = (MS_PER_TURN + MS_PER_POINT * longest) / Number(byId("speed").value);
  let before = started;
  const tick = (now) => {
    const share = Math.max(0, Math.min(1, (now - started) / duration));
    const places = restingPlaces();
    for (const [car, points] of routes) {
      if (points.length > 1 && !stillness.matches) places.set(car, along(points, share));
    }
    drawCars(places, stillness.matches ? 1 : Math.min(1, Math.max(0, now - before) / CAMERA_LAG));
    before = now;
    if (share < 1) {
      animation = requestAnimationFrame(tick);
      return;
    }
    index = to;
    drawBoards();
    if (index < last) playNextTurn(now);
    else pauseAt(last);
  };
  animation = requestAnimationFrame(tick);
}

function pauseAt(frame) {
  playing = false;
  show(frame);
  byId("play").textContent = index === last ? words.again : words.play;
}

function play() {
  show(index === last ? 0 : index);
  playing = last > 0;
  byId("play").textContent = words.pause;
  if (playing) playNextTurn(performance.now());
}

function zoom(zoomed) {
  stage.zoomed = zoomed;
  byId("zoom").setAttribute("aria-pressed", zoomed);
  drawCars(restingPlaces());
}

function choose(car) {
  chosen = car === chosen ? null : car;
  for (const [each, row] of rows) row.querySelector("button").setAttribute("aria-pressed", each === chosen);
  zoom(stage.zoomed || chosen !== null);
}

byId("play").addEventListener("click", () => (playing ? pauseAt(index) : play()));
byId("back").addEventListener("click", () => pauseAt(index - 1));
byId("forward").addEventListener("click", () => pauseAt(index + 1));
byId("scrub").addEventListener("input", (event) => pauseAt(Number(event.target.value)));
byId("zoom").addEventListener("click", () => zoom(!stage.zoomed));
for (const [car, row] of rows) row.querySelector("button").addEventListener("click", () => choose(car));
addEventListener("resize", () => {
  stage.measure();
  zoom(stage.zoomed);
});

show(0);
