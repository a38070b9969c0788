// The order of the race, and each car's wear.

import { byId, fill, make } from "../page.js";

const words = byId("words").dataset;
export const rows = new Map([...document.querySelectorAll(".timing li")].map((row) => [Number(row.dataset.car), row]));

export function showPanel(list, panel) {
  list.replaceChildren(
    ...panel.map(({ label, value, limit }) =>
      make(
        "div",
        { className: limit === null ? "fitting" : "" },
        make("dt", {}, label),
        make("dd", {}, `${value}`, limit === null ? null : make("progress", { max: limit, value, ariaHidden: true })),
      ),
    ),
  );
}

/** The place and gear of the viewer's car, over the map. */
export function showOwnCar({ cars }, own) {
  const place = cars.findIndex(({ car }) => car === own);
  const { at, gear, standing } = cars[place] ?? {};
  byId("own-car").hidden = !(at || standing);
  // In a time trial one car is out alone, and has no place yet.
  const racing = cars.filter((car) => car.at || car.standing).length > 1;
  byId("own-place").textContent = racing ? fill(words.place, { place: place + 1 }) : "";
  byId("own-gear").textContent = standing ?? gear ?? "";
}

export function showTiming({ scene, seats, turn }, followed) {
  scene.cars.forEach(({ car, gear, at, standing, lap_time, panel }, place) => {
    const row = rows.get(car);
    row.querySelector(".place").textContent = place + 1;
    row.querySelector(".gear").textContent = standing ?? (at ? gear : (lap_time ?? ""));
    row.querySelector("b").textContent = seats[car].name;
    row.querySelector("small").textContent = seats[car].bot_driving ? words.bot : "";
    row.querySelector("button").setAttribute("aria-pressed", car === followed);
    row.classList.toggle("awaited", car === turn?.car);
    row.querySelector("dl").hidden = car !== followed || seats[car].yours;
    showPanel(row.querySelector("dl"), car === followed ? panel : []);
    // Only a row that is out of place is moved, since moving one takes the keyboard's focus from it.
    const there = row.parentNode.children[place];
    if (there !== row) there.before(row);
  });
}
