"""Filling in a page's forms as a browser would, without one."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

_SAMPLES = {"number": "1", "date": "2999-01-01", "time": "20:00"}


@dataclass
class Form:
    action: str
    is_post: bool
    values: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)
    choices: set = field(default_factory=set)  # the fields that send a number nobody typed, such as an id
    typed: set = field(default_factory=set)  # the fields that a person types in
    samples: dict = field(default_factory=dict)  # something to put in each required field that is empty

    def sent_by(self, button, typed=None):
        values = self.values | (typed or {}) | {button.get("name"): button.get("value", "")}
        return {name: value for name, value in values.items() if name and value is not None}


class _Reader(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.forms, self._path, self._open = [], path, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.forms.append(Form(attrs.get("action") or self._path, attrs.get("method") == "post"))
        if not self.forms:
            return
        form, kind = self.forms[-1], attrs.get("type")
        name = self._open.get("name") if tag == "option" and self._open else attrs.get("name")
        if (tag == "option" or kind in ("checkbox", "radio", "hidden")) and name and attrs.get("value", "").isdecimal():
            form.choices.add(name)
        if tag == "textarea" or (tag == "input" and kind not in ("checkbox", "radio", "hidden")):
            form.typed.add(name)
        self._note_sample(form, tag, name, attrs)
        if tag == "input" and (kind not in ("checkbox", "radio") or "checked" in attrs):
            form.values[name] = attrs.get("value", "on" if "checked" in attrs else "")
        elif tag in ("select", "textarea", "button"):
            self._open = {"tag": tag, "text": "", **attrs}
        elif tag == "option" and name and ("selected" in attrs or name not in form.values):
            form.values[name] = attrs["value"]

    def _note_sample(self, form, tag, name, attrs):
        if tag == "option" and "required" in (self._open or {}) and attrs["value"] and form.values.get(name) == "":
            form.samples.setdefault(name, attrs["value"])
        elif tag == "input" and "required" in attrs and not attrs.get("value"):
            form.samples[name] = attrs.get("min") or _SAMPLES.get(attrs.get("type"), "Zed")
        if tag == "option" and "selected" in attrs and attrs["value"]:
            form.samples.pop(name, None)

    def handle_data(self, data):
        if self._open:
            self._open["text"] += data

    def handle_endtag(self, tag):
        if self._open and tag == self._open["tag"]:
            if tag == "textarea":
                self.forms[-1].values[self._open["name"]] = self._open["text"].removeprefix("\n")
            elif tag == "button":
                self.forms[-1].buttons.append(self._open)
            self._open = None


def forms_on(page):
    reader = _Reader(page.request["PATH_INFO"])
    reader.feed(page.text)
    return reader.forms


def filled_in(page, button, typed=None):
    """The address and the data that this button would post. None clears a checkbox."""
    for form in forms_on(page):
        for each in form.buttons:
            if " ".join(each.get("aria-label", each["text"]).split()).startswith(button):
                return form.action, form.sent_by(each, typed)
    raise AssertionError(f"The page has no button “{button}”.")


def press(page, button, typed=None):
    """Types into the form that has this button, and follows where it leads."""
    return page.client.post(*filled_in(page, button, typed), follow=True)


def error_beside(page, field):
    assert page.status_code in (409, 422)
    _, found, rest = page.text.partition(f'id="id_{field}_error"')
    assert found, f"There is no error beside {field}."
    return rest.partition("</ul>")[0]
