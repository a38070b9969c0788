// Tapping names in order. A tap only fills in the form's own fields: the server checks and scores them.
(() => {
  const form = document.querySelector("[data-order]");
  const prompt = form.querySelector("[data-prompt]");
  const trouble = form.querySelector("[data-trouble]");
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
      const mark = isRunning(car) ? car.place.value : retired ? "Out" : "–";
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
      return unexplained ? "Give the cause below" : "Tap as they drop out";
    }
    return cars.some((car) => isRunning(car) && !car.place.value) ? `Tap place ${firstFreePlace()}` : "Every car is in";
  }

  // The server keeps the draft. What it has not yet confirmed waits in this tab, for a reload on a poor connection.
  const unsentKey = `${location.pathname} ${form.elements.seen.value}`;
  const entered = () => [...new FormData(form)].filter(([name]) => /_\d+$/.test(name));
  let sending = null;
  let sendAgain = false;

  function inStorage(use) {
    try {
      return use(sessionStorage);
    } catch {
      return null; // a browser that blocks storage still has the server's draft
    }
  }

  function warn(text) {
    trouble.textContent = text;
    trouble.hidden = !text;
  }

  async function send() {
    do {
      sendAgain = false;
      const options = { method: "POST", body: new URLSearchParams(new FormData(form)), redirect: "error", signal: AbortSignal.timeout(5000) };
      const status = await fetch(form.dataset.draft, options).then((response) => response.status, () => 0);
      if (status === 409) warn("Someone else has just saved this result. Saving will show you both.");
      else warn(status === 204 ? "" : "The server cannot be reached. What you enter is kept on this phone for now.");
      if (status === 204 && !sendAgain) inStorage((storage) => storage.removeItem(unsentKey));
    } while (sendAgain);
    sending = null;
  }

  function changed() {
    draw();
    inStorage((storage) => storage.setItem(unsentKey, JSON.stringify(entered())));
    if (sending) sendAgain = true;
    else if (form.dataset.draft) sending = send();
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

  // A draft still on its way must not land after, and over, what is submitted.
  document.addEventListener("submit", async (event) => {
    if (sending) {
      event.preventDefault();
      sendAgain = false;
      await sending;
      event.target.requestSubmit(event.submitter);
    } else {
      inStorage((storage) => storage.removeItem(unsentKey));
    }
  });

  const unsent = inStorage((storage) => JSON.parse(storage.getItem(unsentKey)));
  for (const [name, value] of unsent ?? []) if (form.elements[name]) form.elements[name].value = value;
  form.classList.add("live");
  if (unsent) changed();
  else draw();
})();
