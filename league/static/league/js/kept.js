// What the signed-in member keeps on this device: it outlives the tab, and no other member's pages read it.
export const user = document.getElementById("outbox").dataset.user;

// Records of one kind, each with its `key`, its `page` and the time `at` which it was made.
export class Kept {
  #prefix;
  #inMemory = new Map(); // what storage would not take, because it is blocked or full

  constructor(kind) {
    this.#prefix = `${kind} ${user} `;
  }

  all() {
    const names = inStorage(Object.keys)?.filter((name) => name.startsWith(this.#prefix)) ?? [];
    const keys = new Set([...names.map((name) => name.slice(this.#prefix.length)), ...this.#inMemory.keys()]);
    return [...keys].map((key) => this.get(key)).filter(Boolean).sort((a, b) => a.at - b.at);
  }

  get(key) {
    return this.#inMemory.get(key) ?? inStorage((storage) => JSON.parse(storage.getItem(this.#prefix + key)));
  }

  put(record) {
    const stored = inStorage((storage) => storage.setItem(this.#prefix + record.key, JSON.stringify(record)) ?? true);
    if (!stored) this.remove(record.key);
    if (stored) this.#inMemory.delete(record.key);
    else this.#inMemory.set(record.key, record);
  }

  remove(key) {
    this.#inMemory.delete(key);
    inStorage((storage) => storage.removeItem(this.#prefix + key));
  }

  outlivesTab(key) {
    return !this.#inMemory.has(key);
  }
}

export const anyoneKeeps = (kind) => inStorage(Object.keys)?.some((name) => name.startsWith(`${kind} `));

// The hidden fields that say how things stood when a page was drawn: its version, and Django's initial values.
export const AS_SEEN = '[name=seen], [name^="initial-"]';

// Names a form by its page and its hidden fields, so that it is found again when the page is drawn anew.
export function keyOf(form) {
  const twins = [...document.forms].filter((each) => signature(each) === signature(form));
  return `${location.pathname} ${signature(form)} ${twins.indexOf(form)}`;
}

// Line breaks are written as a browser sends them, so that the script's copy of a form equals the browser's.
export function fieldsOf(form, button) {
  const texts = [...new FormData(form)].filter(([, value]) => typeof value === "string");
  if (button?.name) texts.push([button.name, button.value]);
  return texts.map(([name, value]) => [name, value.replace(/\r\n?|\n/g, "\r\n")]);
}

export function fromTemplate(name) {
  const notice = document.importNode(document.querySelector(`template[data-notice="${name}"]`).content.firstElementChild, true);
  notice.classList.add("notice");
  return notice;
}

function signature(form) {
  const hidden = [...form.querySelectorAll(`input[type=hidden]:not([name=csrfmiddlewaretoken], ${AS_SEEN})`)];
  return [form.getAttribute("action"), ...hidden.map(({ name, value }) => `${name}=${value.slice(0, 40)}`)].join(" ");
}

function inStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
