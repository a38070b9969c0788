// Tapping names in order. A tap only fills in the form's own fields: the server checks and scores them.
import { fieldsOf } from "./kept.js";
import { isWaiting, post, waitFor } from "./outbox.js";
import { forgetForm, keepTyping, typedInto } from "./typing.js";

const form = document.querySelector("[data-order]");
const prompt = form.querySelector("[data-prompt]");
const trouble = form.querySelector("[data-trouble]");
const words = document.getElementById("order-words").dataset;
const rollingCauses = form.dataset.rolling?.split(" ") ?? [];
const cars = [...form.querySelectorAll("[data-car]")].map((button) => {
  const field = (name) => form.elements[`${name}_${button.dataset.car}`];
  const row = form.querySelector(`[data-row="${button.dataset.car}"]`);
  return { button, row, place: field("place"), status: field("status"), cause: field("cause"), out: field("out_order") };
});
const isRunning = (car) => car.status.value === "finished";
const numbers = (name) => cars.map((car) => Number(car[name].value));

function firstFreePlace() {
  const taken = numbers("place");
  let place = 1;
  while (taken.includes(place)) place += 1;
  return place;
}

// Takes a car out of an order, and moves up those behind it.
function closeUp(car, name) {
  const left = Number(car[name].value);
  car[name].value = "";
  for (const other of cars) if (left && other[name].value > left) other[name].value -= 1;
}

function tap(car) {
  const retiring = form.elements.mode.value === "retired";
  if (!isRunning(car)) {
    closeUp(car, "out");
    car.status.value = "finished";
    car.cause.value = "";
  } else if (retiring) {
    closeUp(car, "place");
    car.status.value = "retired";
    const retired = cars.filter((each) => each.status.value === "retired");
    car.out.value = Math.max(retired.length, Math.max(...numbers("out")) + 1);
  } else {
    // A place that is taken back stays free for the next tap, so a slip costs two taps.
    car.place.value = car.place.value ? "" : firstFreePlace();
  }
}

function draw() {
  for (const car of cars) {
    const retired = car.status.value === "retired";
    const mark = isRunning(car) ? car.place.value : retired ? words.out : "–";
    car.button.querySelector(".plate").textContent = mark;
    car.button.setAttribute("aria-pressed", mark !== "");
    car.button.classList.toggle("out", !isRunning(car));
    car.row.classList.toggle("retired", retired);
    car.row.classList.toggle("rolls", retired && car.cause.value !== "" && rollingCauses.includes(car.cause.value));
  }
  prompt.textContent = whatNext();
}

function whatNext() {
  if (!cars.length) return "";
  if (form.elements.mode?.value === "retired") {
    const unexplained = cars.some((car) => car.status.value === "retired" && !car.cause.value);
    return unexplained ? words.cause : words.retiring;
  }
  return cars.some((car) => isRunning(car) && !car.place.value) ? words.place.replace("{place}", firstFreePlace()) : words.done;
}

// The server keeps a draft for the organiser's other devices. Until it says so, this device keeps its own.
let sending = false;
let unsent = false;
let submitted = false;
let retry = null;

function warn(which) {
  trouble.textContent = which ? words[which] : "";
  trouble.hidden = !which;
}

async function sendDraft() {
  sending = true;
  let status = 204;
  while (unsent && status === 204 && !isWaiting(form)) {
    unsent = false;
    ({ status } = await post(form.dataset.draft, fieldsOf(form), 4000));
    if (status === 204 && !unsent && !isWaiting(form)) forgetForm(form);
  }
  sending = false;
  const why = { 204: null, 401: "signedOut", 409: "overtaken" }[status];
  if (!isWaiting(form)) warn(why === undefined ? "unreachable" : why);
  if (status !== 204 && status !== 409) retry = setTimeout(keepDraft, 5000);
}

function keepDraft() {
  clearTimeout(retry);
  unsent = true;
  if (form.dataset.draft && !sending && !submitted) waitFor(sendDraft());
}

function changed() {
  submitted = false;
  draw();
  keepTyping(form);
  keepDraft();
}

form.addEventListener("click", ({ target }) => {
  const car = cars.find((each) => each.button.contains(target));
  if (car) tap(car);
  else if (target.closest("[data-clear]")) for (const each of cars) each.place.value = "";
  else return;
  changed();
});

form.addEventListener("input", ({ target }) => {
  const car = cars.find((each) => each.status === target);
  if (car && !isRunning(car)) closeUp(car, "place");
  if (target.closest(".car")) changed();
  else draw();
});

form.addEventListener("submit", () => {
  submitted = true;
  unsent = false;
  if (trouble) warn(null);
});

form.classList.add("live");
draw();
if (typedInto(form)) keepDraft();
