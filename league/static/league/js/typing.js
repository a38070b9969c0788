// What has been typed on a race-night page but not yet sent. It is put back when the page is next opened.
import { AS_SEEN, Kept, fieldsOf, fromTemplate, keyOf, user } from "./kept.js";

const KEPT_FOR = 7 * 24 * 3600 * 1000;
const typing = new Kept("typing");

export const isRaceNight = document.body.classList.contains("night");
export const typedInto = (form) => typing.get(keyOf(form));
export const forgetForm = (form) => typing.remove(keyOf(form));

export function keepTyping(form) {
  const names = controlsOf(form).map((control) => control.name); // an unticked box is in no list of fields
  typing.put({ key: keyOf(form), page: location.pathname, at: Date.now(), names, fields: typedFields(form) });
}

// Forgets what was typed on a page up to some time, and says whether anything has been typed there since.
export function forgetPage(page, until) {
  const records = typing.all().filter((each) => each.page === page);
  for (const each of records) if (each.at <= until) typing.remove(each.key);
  return records.some((each) => each.at > until);
}

// How things stood then goes back too, so that the server can tell if someone else has saved in between.
export function putTypingBack() {
  for (const each of typing.all()) if (Date.now() - each.at > KEPT_FOR) typing.remove(each.key);
  for (const form of document.forms) {
    const record = isRaceNight && typedInto(form);
    if (!record) continue;
    const drawn = JSON.stringify(typedFields(form));
    const kept = new URLSearchParams(record.fields);
    for (const control of controlsOf(form)) if (record.names.includes(control.name)) fill(control, kept.getAll(control.name));
    if (JSON.stringify(typedFields(form)) === drawn) {
      forgetForm(form);
      continue;
    }
    for (const seen of form.querySelectorAll(AS_SEEN)) seen.value = kept.get(seen.name) ?? seen.value;
    for (let fold = form.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    form.before(putBackNotice(form));
  }
}

function controlsOf(form) {
  return [...form.querySelectorAll(":is(input:not([type=hidden]), select, textarea)[name]")];
}

function typedFields(form) {
  return fieldsOf(form).filter(([name]) => name !== "csrfmiddlewaretoken");
}

function fill(control, values) {
  if (["checkbox", "radio"].includes(control.type)) control.checked = values.includes(control.value);
  else if (control.multiple) for (const option of control.options) option.selected = values.includes(option.value);
  else if (values.length) control.value = values[0];
}

function putBackNotice(form) {
  const notice = fromTemplate("put-back");
  const discard = notice.querySelector("button");
  discard.addEventListener("click", () => {
    forgetForm(form);
    location.replace(location.pathname + location.search);
  });
  if (form.dataset.draft) discard.remove(); // the server is about to have a draft, and has its own button for it
  return notice;
}

// order.js keeps its own form, since a tap there is no input event.
document.addEventListener("input", ({ target: { form, name } }) => {
  if (user && isRaceNight && name && form?.matches("[method=post]:not([data-order], [data-outbox=off])")) keepTyping(form);
});
