// An online race: shows what happened, then puts the question to whoever must answer it.

import { byId, fill, make } from "../page.js";
import { ask, clearQuestion } from "./question.js";
import { Server } from "./server.js";
import { rows, showOwnCar, showPanel, showTiming } from "./timing.js";
import { Track } from "./track.js";

const MS_PER_SPACE = 45;
const MS_PER_REMARK = 700;
const LONGEST_WAIT = 2200; // milliseconds in which everything between two of a person's decisions is shown
const LONGEST_FINISH = 8000;
const SLOW_ANSWER = 1500;

const words = byId("words").dataset;
const page = byId("race").dataset;
const title = document.title;
const track = new Track(document.querySelector(".screen .map"), Number(page.carSize), rows);
const server = new Server({ ...page, step: Number(page.step) }, arrive, showSignal);

const events = [];
let race = null;
let showing = false;
let skipping = false;
let askedAt = null; // the step whose question is on the screen
let sentAt = null; // the step whose answer is on its way
let movingFor = null; // the car that an organiser has chosen to move
let deadline = null;

function arrive(next) {
  const first = !race;
  race = next;
  deadline = next.turn?.seconds_left == null ? null : performance.now() + 1000 * next.turn.seconds_left;
  document.title = isOwnTurn() ? `${words.yourTurn} · ${title}` : title;
  if (first) {
    track.followed = ownSeats()[0]?.car ?? null;
    setOverview(track.followed === null && innerWidth > 900);
    next.events.forEach(tell);
  } else {
    events.push(...next.events);
  }
  if (!showing) showEvents();
}

const ownSeats = () => race.seats.filter(({ yours }) => yours);
const isOwnTurn = () => !!race.turn && race.seats[race.turn.car].yours;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, document.hidden ? 0 : milliseconds));

function tell({ die, caption, commentary }) {
  if (die) {
    byId("roll").hidden = false;
    byId("die").textContent = die;
    byId("caption").textContent = caption ?? "";
  }
  if (!commentary.length) return;
  byId("ticker").classList.remove("old");
  byId("ticker").textContent = commentary.join(" ");
  byId("commentary").prepend(...commentary.map((line) => make("li", {}, line)).reverse());
}

/** The milliseconds that an event deserves. A move that is off the screen gets none. */
function timeFor({ paths, commentary }) {
  const seen = paths.filter(({ car, points }) => car === track.subject || track.inView(points));
  return Math.max(commentary.length ? MS_PER_REMARK : 0, ...seen.map(({ points }) => 120 + MS_PER_SPACE * points.length));
}

async function showEvents() {
  showing = true;
  if (events.length) showWaiting(words.botsDriving);
  while (events.length) {
    const batch = events.splice(0);
    const wanted = batch.reduce((sum, event) => sum + timeFor(event), 0);
    const pace = Math.min(1, (race.turn ? LONGEST_WAIT : LONGEST_FINISH) / wanted);
    for (const event of batch) {
      const time = skipping ? 0 : timeFor(event) * pace;
      tell(event);
      await Promise.all(event.paths.map(({ car, points }) => track.drive(car, points, time)));
      if (time && !event.paths.length) await pause(time);
    }
  }
  showing = skipping = false;
  showRace();
}

function showRace() {
  if (race.state === "finished" || race.state === "abandoned") {
    history.scrollRestoration = "manual"; // the result is read from its top
    return location.reload();
  }
  const { scene, turn } = race;
  if (!scene) return showWaiting(words.botsDriving);
  const answering = turn?.may_move && (isOwnTurn() || movingFor === turn.car);
  if (answering) track.followed = turn.car;
  byId("weather").textContent = scene.weather ?? "";
  document.querySelector(".screen").classList.toggle("wet", scene.wet);
  track.showScene(scene);
  showTiming(race, track.followed);
  const own = answering ? turn.car : ownSeats()[0]?.car;
  const ownCar = scene.cars.find(({ car }) => car === own);
  byId("stage").textContent = ownCar?.stage ?? scene.stage;
  const unbuilt = ["fittings", "design"].includes(turn?.kind);
  showPanel(byId("panel"), unbuilt ? [] : (ownCar?.panel ?? []));
  showOwnCar(scene, own);
  showTrouble(race.trouble);
  showControls();
  return answering ? showQuestion(turn) : showOthersTurn(turn);
}

function showQuestion(turn) {
  if (askedAt === race.step || sentAt === race.step) return;
  askedAt = race.step;
  const severalCars = ownSeats().length !== 1 || !isOwnTurn();
  byId("question").classList.add("yours");
  byId("question-title").textContent = severalCars ? `${race.seats[turn.car].name} · ${turn.title}` : turn.title;
  byId("hint").textContent = turn.hint ?? "";
  setOverview(false);
  scrollTo(0, 0);
  if (track.subject === undefined) track.settle(); // a car is set up with the whole circuit in view
  ask(turn, track, (answer) => move(askedAt, answer));
}

function showOthersTurn(turn) {
  const driver = turn && race.seats[turn.car].name;
  showWaiting(race.state === "paused" ? words.paused : turn ? fill(words.waitingFor, { driver }) : words.botsDriving);
  track.settle();
  const button = (label, onclick) => byId("answers").append(make("button", { className: "button", onclick }, label));
  const resume = document.querySelector('[data-state="running"]');
  if (resume && race.state === "paused") button(resume.textContent, () => resume.click());
  if (turn?.may_move) button(fill(words.moveFor, { driver }), () => showRace((movingFor = turn.car)));
  for (const { car, name } of ownSeats().filter(({ bot_driving }) => bot_driving)) {
    byId("hint").textContent = fill(words.botHasYourCar, { driver: name });
    button(words.takeBack, () => control("PUT", `seats/${car}/`, { wheel: "person" }));
  }
  if (movingFor !== turn?.car && turn) movingFor = null;
}

function showWaiting(text) {
  askedAt = null;
  clearQuestion(track);
  byId("question").classList.remove("yours");
  byId("question-title").textContent = text;
  byId("hint").textContent = "";
}

async function move(step, answer) {
  if (step === null) return;
  sentAt = step;
  showWaiting("…");
  byId("ticker").classList.add("old");
  byId("roll").hidden = true;
  const slow = setTimeout(() => race.step === step && (byId("hint").textContent = words.sending), SLOW_ANSWER);
  const refusal = await server.send("POST", "moves/", { step, answer });
  clearTimeout(slow);
  if (sentAt === step) sentAt = null;
  // After a conflict the race has moved on, and is about to be shown.
  if (refusal && !showing) showRace();
  if (refusal && refusal.code !== "conflict") showTrouble(refusal.message);
}

async function control(method, path, body) {
  byId("race-control").open = false;
  scrollTo(0, 0);
  showTrouble((await server.send(method, path, body))?.message ?? race?.trouble);
}

function showControls() {
  for (const button of document.querySelectorAll("[data-state]")) button.hidden = button.dataset.state === race.state;
  for (const button of document.querySelectorAll("[data-wheel]")) {
    button.hidden = (button.dataset.wheel === "person") !== race.seats[button.dataset.seat].bot_driving;
  }
}

function showTrouble(text) {
  Object.assign(byId("trouble"), { hidden: !text, textContent: text ?? "" });
}

function showSignal(signal) {
  const warned = [words.offline, words.signedOut].includes(byId("trouble").textContent);
  if (signal !== "ok" || warned) showTrouble(words[signal] ?? race?.trouble);
}

function showClock() {
  const seconds = deadline === null || showing ? null : Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  byId("clock").hidden = seconds === null || (seconds === 0 && sentAt !== null);
  byId("clock").classList.toggle("late", seconds <= 10);
  if (seconds !== null) byId("clock").textContent = new Date(1000 * Math.min(seconds, 86399)).toISOString().slice(seconds < 3600 ? 14 : 11, 19);
}

function setOverview(overview) {
  track.overview = overview;
  byId("overview").setAttribute("aria-pressed", overview);
}

byId("overview").addEventListener("click", () => {
  const overview = !track.overview;
  setOverview(overview);
  if (overview || askedAt === null) return track.settle();
  askedAt = null;
  return showRace();
});
track.svg.addEventListener("click", () => (skipping = showing));
for (const [car, row] of rows) {
  row.querySelector("button").addEventListener("click", () => {
    track.followed = car;
    setOverview(false);
    showTiming(race, car);
    track.settle();
    track.svg.scrollIntoView({ block: "nearest" });
  });
}
byId("race-control")?.addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.wheel) control("PUT", `seats/${dataset.seat}/`, { wheel: dataset.wheel });
  if (dataset.state && (!dataset.ask || confirm(dataset.ask))) control("PATCH", "", { state: dataset.state });
});
setInterval(showClock, 250);
server.watch();
