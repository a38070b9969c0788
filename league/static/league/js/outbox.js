// A submitted form stays on this device until the server has answered it, and is sent again until then, from
// whichever page is open. Sending twice is safe: the server gives a repeat the first one's answer.
import { Kept, anyoneKeeps, fieldsOf, fromTemplate, keyOf, user } from "./kept.js";
import { forgetPage, isRaceNight, putTypingBack } from "./typing.js";

const TOKEN = "csrfmiddlewaretoken";
const RETRY_EVERY = 3000;
const GIVE_UP_AFTER = 15000;
const SLOW_AFTER = 1500;
const UNCHECKED_FOR = 12 * 3600 * 1000; // how long a form with no version check may wait, and still send itself

const panel = document.getElementById("outbox");
const outbox = new Kept("outbox");
const notices = new Map();
const askedFor = new Set(); // entries from other pages whose answer the member wants to see
let earlierRequest = null;
let busy = false;
let leaving = false;
let timer = null;

export const isWaiting = (form) => Boolean(outbox.get(keyOf(form)));

// Nothing is sent before this request has ended, so it cannot land after, and over, what is submitted.
export function waitFor(request) {
  earlierRequest = request;
}

// Gives the `status` and where a redirect leads `next`. The status is 0 if the answer was not this site's.
export async function post(address, fields, patience = GIVE_UP_AFTER) {
  const options = { method: "POST", body: new URLSearchParams(fields), headers: { "Outbox-User": user }, redirect: "error" };
  const response = await fetch(address, { ...options, signal: AbortSignal.timeout(patience) }).catch(() => null);
  if (response?.status === 413) return { status: 413, fields }; // too large, whoever says so
  if (!response?.headers.has("Outbox-Next")) return { status: 0, fields };
  // Signing in again has changed the token.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (response.status === 403 && token && options.body.get(TOKEN) !== token) {
    return post(address, fields.map(([name, value]) => [name, name === TOKEN ? token : value]), patience);
  }
  return { status: response.status, next: response.headers.get("Outbox-Next"), fields };
}

// Any form of a race night, and any other that has something to type in. Passwords and files are never stored.
function isForOutbox(form) {
  const hasFile = [...form.querySelectorAll("[type=file]")].some((input) => input.files.length);
  if (!form.matches("[method=post]:not([data-outbox=off], :has([type=password]))") || hasFile) return false;
  return isRaceNight || Boolean(form.querySelector("input:not([type=hidden]), select, textarea"));
}

function submit(form, button) {
  const fields = fieldsOf(form, button);
  const address = new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location).href;
  const key = keyOf(form);
  if (fields.some(([name, value]) => name === "do" && value === "discard")) {
    for (const each of outbox.all()) if (each.page === location.pathname) drop(each);
  }
  outbox.put({ key, page: location.pathname, title: document.title, at: Date.now(), address, fields });
  sendAll();
}

// In the order that they were made. One that is `held` needs the member, and keeps no other back.
async function sendAll() {
  if (busy || leaving) return;
  busy = true;
  clearTimeout(timer);
  let next, entry;
  while (!leaving && (entry = outbox.all().find((each) => !each.held))) {
    const answer = await send(entry);
    const now = outbox.get(entry.key);
    if (now && JSON.stringify(now.fields) !== JSON.stringify(entry.fields)) continue; // corrected meanwhile
    if ([0, 401, 408, 429, 502, 503, 504].includes(answer.status)) {
      for (const each of outbox.all()) if (!each.held) tell(each, answer.status === 401 ? "signed-out" : "waiting");
      timer = setTimeout(sendAll, RETRY_EVERY);
      break;
    }
    next = settle({ ...(now ?? entry), fields: answer.fields }, answer) ?? next;
  }
  busy = false;
  if (next && !leaving) go(next);
}

async function send(entry) {
  const slow = setTimeout(() => notices.has(entry.key) || tell(entry, "sending"), SLOW_AFTER);
  await earlierRequest;
  const answer = await post(entry.address, entry.fields);
  clearTimeout(slow);
  return answer;
}

// Deals with the server's answer, and returns the address to go to, if there is one.
function settle(entry, { status, next }) {
  const isWatched = entry.page === location.pathname || askedFor.delete(entry.key);
  if (status === 204) {
    const typedSince = drop(entry);
    if (isWatched) return typedSince || !next ? entry.page : next;
    tell(entry, "arrived").querySelector("a").href = next;
  } else {
    hold(entry, status >= 500 ? "failed" : "answered");
    if (isWatched && status < 500) showAnswer(entry);
  }
  return null;
}

function hold(entry, why) {
  outbox.put({ ...entry, held: why });
  tell(entry, why);
}

function drop(entry) {
  outbox.remove(entry.key);
  dismiss(entry.key);
  return forgetPage(entry.page, entry.at);
}

// A refusal or a preview is a page, which the browser shows by sending the form itself. That page drops the entry.
function showAnswer(entry) {
  const form = Object.assign(document.createElement("form"), { method: "post", action: entry.address, hidden: true });
  const send = form.submit.bind(form); // before a field of that name can hide it
  form.append(...entry.fields.map(([name, value]) => Object.assign(document.createElement("input"), { type: "hidden", name, value })));
  document.body.append(form);
  leave();
  dismiss(entry.key);
  send();
}

function go(address) {
  const url = new URL(address, location);
  leave();
  // A browser only scrolls to a fragment of the address that it is already at.
  if (url.hash && url.href.split("#")[0] === location.href.split("#")[0]) history.replaceState(null, "", "?sent");
  location.assign(url);
}

// A second tap while the next page loads is ignored. If that page never comes, this one must work again.
function leave() {
  leaving = true;
  setTimeout(() => (leaving = false), GIVE_UP_AFTER);
}

function tell(entry, state) {
  const name = state === "waiting" && !outbox.outlivesTab(entry.key) ? "waiting-in-tab" : state;
  if (notices.get(entry.key)?.dataset.state === name) return notices.get(entry.key);
  dismiss(entry.key);
  const notice = fromTemplate(name);
  notice.dataset.state = name;
  notice.querySelector("[data-title]").textContent = entry.title;
  for (const link of notice.querySelectorAll("[data-sign-in]")) link.search = new URLSearchParams({ next: entry.page });
  notice.addEventListener("click", ({ target }) => act(target, outbox.get(entry.key)));
  notices.set(entry.key, notice);
  panel.append(notice);
  return notice;
}

function dismiss(key) {
  notices.get(key)?.remove();
  notices.delete(key);
}

function act(button, entry) {
  if (entry && button.matches("[data-discard]") && confirm(button.dataset.discard)) drop(entry);
  if (entry && button.matches("[data-send]")) {
    askedFor.add(entry.key);
    outbox.put({ ...entry, held: null, at: Date.now() });
    sendAll();
  }
}

function start() {
  for (const entry of outbox.all()) {
    const isChecked = entry.fields.some(([name]) => name === "seen");
    const isThisPage = "posted" in panel.dataset && new URL(entry.address).pathname === location.pathname;
    if (entry.held === "answered" && isThisPage) drop(entry);
    else if (entry.held) tell(entry, entry.held);
    else if (!isChecked && Date.now() - entry.at > UNCHECKED_FOR) hold(entry, "old");
  }
  putTypingBack();
  sendAll();

  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented || !isForOutbox(event.target)) return;
    event.preventDefault();
    if (!leaving) submit(event.target, event.submitter);
  });
  addEventListener("online", sendAll);
  addEventListener("pageshow", ({ persisted }) => persisted && (leaving = false));
  document.addEventListener("visibilitychange", () => document.hidden || sendAll());
  // Another tab has sent or discarded an entry that this one says is waiting.
  addEventListener("storage", () => {
    for (const [key, notice] of notices) {
      if (outbox.get(key) || notice.dataset.state === "arrived") continue;
      dismiss(key);
      if (key.startsWith(`${location.pathname} `) && !busy) go(location.pathname);
    }
  });
}

if (user) start();
else if (anyoneKeeps("outbox")) panel.append(fromTemplate("sign-in"));
