// The race's API: asking what has changed, and sending what a person does.

const WHILE_BOTS_DRIVE = 250; // milliseconds between questions
const OTHERWISE = 1000;
const WHILE_HIDDEN = 5000;
const PATIENCE = 10000;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Server {
  /** `onRace` gets each newer state of the race, with the events since the last. `onSignal` gets "ok", "offline" or "signedOut". */
  constructor({ api, csrf, step }, onRace, onSignal) {
    Object.assign(this, { api, csrf, onRace, onSignal, step: Math.max(0, step - 40), version: 0, botsSince: 0 });
    document.addEventListener("visibilitychange", () => this.wake?.());
  }

  stop() {
    this.stopped = true;
  }

  async watch() {
    while (!this.stopped) {
      const seen = this.version;
      const response = await this.#fetch(`?since=${this.step}&seen=${seen}`);
      this.onSignal(response?.signal ?? "offline");
      if (response?.race?.version < seen) location.reload(); // a backup has been restored
      if (response?.race) this.#take(response.race);
      const botsDrive = this.botsSince && performance.now() - this.botsSince < PATIENCE;
      const wait = document.hidden ? WHILE_HIDDEN : botsDrive ? WHILE_BOTS_DRIVE : OTHERWISE;
      await Promise.race([pause(wait), new Promise((resolve) => (this.wake = resolve))]);
    }
  }

  /** Returns the refusal, if there is one. It tries until the server answers: a move sent twice is played once.
   *  It signals nothing, since a busy database keeps it waiting just as a lost connection does. */
  async send(method, path, body) {
    const headers = { "Content-Type": "application/json", "X-CSRFToken": this.csrf };
    for (;;) {
      const response = await this.#fetch(path, { method, headers, body: JSON.stringify(body) });
      if (response) {
        if (response.race && body.step === this.step) this.#take(response.race);
        this.wake?.();
        return response.error;
      }
      await pause(OTHERWISE);
    }
  }

  #take(race) {
    if (race.version <= this.version) return;
    // Two answers can overlap, and an event is shown once.
    race.events = race.events.filter((event) => event.step >= this.step);
    Object.assign(this, { version: race.version, step: race.step });
    this.botsSince = race.state === "running" && !race.turn ? performance.now() : 0;
    this.onRace(race);
  }

  /** Null if it should be tried again. */
  async #fetch(path, options) {
    try {
      const response = await fetch(this.api + path, { ...options, signal: AbortSignal.timeout(PATIENCE) });
      if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
      const body = response.status === 204 ? null : await response.json();
      const signal = [401, 404].includes(response.status) ? "signedOut" : "ok";
      return response.ok ? { signal, race: body } : { signal, error: body.error };
    } catch {
      return null;
    }
  }
}
