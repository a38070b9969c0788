// A time trial's stopwatch. It adds the whole minutes to what the driver counted, and fills in the score.
import { Kept } from "./kept.js";

const MINUTE = 60_000;
const KEPT_FOR = 12 * 60 * MINUTE;
const panel = document.querySelector("[data-stopwatch]");
const words = panel.dataset;
const [driver, count, timer, run, said] = ["select", "input", "[role=timer]", "[data-run]", "[role=status]"].map((part) => panel.querySelector(part));
const field = (name, id) => document.getElementById(`id_${name}_${id}`);
const kept = new Kept("stopwatch");
const key = location.pathname;

// Time is read from the clock and never counted in ticks, so a locked phone or a reload loses none.
let startedAt = null;
let banked = 0;
const isRunning = () => startedAt !== null;
const elapsed = () => banked + (isRunning() ? Math.max(0, Date.now() - startedAt) : 0);

function draw() {
  const seconds = Math.floor(elapsed() / 1000);
  timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const label = isRunning() ? words.stop : banked ? words.resume : words.start;
  if (run.textContent !== label) run.textContent = label;
}

function keep() {
  if (isRunning() || banked) kept.put({ key, page: key, at: Date.now(), startedAt, banked, driver: driver.value, count: count.value });
  else kept.remove(key);
  draw();
}

function startOrStop() {
  [banked, startedAt] = [elapsed(), isRunning() ? null : Date.now()];
  said.textContent = "";
  keep();
}

function reset() {
  [banked, startedAt, count.value] = [0, null, ""];
  keep();
}

function callNextDriver() {
  const next = [...driver.options].find(({ value }) => !field("time", value).value && !field("lap", value).value);
  if (next) driver.value = next.value;
}

function addMinutes() {
  if (!isRunning() && !banked) return void (said.textContent = words.noTime);
  if (!count.value || !count.validity.valid) {
    said.textContent = words.noCount;
    return count.focus();
  }
  const minutes = Math.floor(elapsed() / MINUTE);
  const told = { driver: driver.selectedOptions[0].text, count: count.valueAsNumber, minutes, score: count.valueAsNumber + minutes };
  const score = field("time", driver.value);
  score.value = told.score;
  field("lap", driver.value).value = ""; // a void lap would overrule the score
  score.dispatchEvent(new Event("input", { bubbles: true }));
  said.textContent = words.entered.replace(/\{(\w+)\}/g, (_, name) => told[name]);
  callNextDriver();
  reset();
}

run.addEventListener("click", startOrStop);
panel.querySelector("[data-reset]").addEventListener("click", reset);
panel.querySelector("[data-add]").addEventListener("click", addMinutes);
panel.addEventListener("input", keep);
count.addEventListener("keydown", (event) => event.key === "Enter" && addMinutes());

// By the load, the scores that were typed but not sent are back in the form.
addEventListener("load", () => {
  for (const each of kept.all()) if (Date.now() - each.at > KEPT_FOR) kept.remove(each.key);
  const lap = kept.get(key);
  if (lap && field("time", lap.driver)) {
    [startedAt, banked, driver.value, count.value] = [lap.startedAt, lap.banked, lap.driver, lap.count];
    panel.closest("details").open = true;
  } else {
    callNextDriver();
  }
  draw();
  setInterval(draw, 250);
  panel.hidden = false;
});
