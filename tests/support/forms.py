"""Filling in a page's forms as a browser would, without one."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self._open = [], None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.forms.append({"action": attrs.get("action"), "values": {}, "buttons": []})
        if not self.forms:
            return
        values, name = self.forms[-1]["values"], attrs.get("name")
        if tag == "input" and (attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs):
            values[name] = attrs.get("value", "on" if "checked" in attrs else "")
        elif tag in ("select", "textarea", "button"):
            self._open = {"tag": tag, "text": "", **attrs}
        elif tag == "option" and self._open and ("selected" in attrs or self._open["name"] not in values):
            values[self._open["name"]] = attrs["value"]

    def handle_data(self, data):
        if self._open:
            self._open["text"] += data

    def handle_endtag(self, tag):
        if self._open and tag == self._open["tag"]:
            if tag == "textarea":
                self.forms[-1]["values"][self._open["name"]] = self._open["text"].removeprefix("\n")
            elif tag == "button":
                self.forms[-1]["buttons"].append(self._open)
            self._open = None


def press(page, button, typed=None):
    """Types into the form that has this button, and follows where it leads. None clears a checkbox."""
    parser = _Forms()
    parser.feed(page.text)
    for form in parser.forms:
        for each in form["buttons"]:
            if " ".join(each.get("aria-label", each["text"]).split()).startswith(button):
                values = form["values"] | (typed or {}) | {each.get("name"): each.get("value")}
                data = {name: value for name, value in values.items() if name and value is not None}
                return page.client.post(form["action"] or page.request["PATH_INFO"], data, follow=True)
    raise AssertionError(f"The page has no button “{button}”.")


def error_beside(page, field):
    assert page.status_code in (409, 422)
    _, found, rest = page.text.partition(f'id="id_{field}_error"')
    assert found, f"There is no error beside {field}."
    return rest.partition("</ul>")[0]
