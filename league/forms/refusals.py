"""A service's refusal, shown where the person is looking."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest, QueryDict

from league.errors import ConflictError
from rules.championship.settings import SETTINGS
from rules.errors import RuleError

_SETTING_KEY = re.compile(rf"\b({'|'.join(key for key in SETTINGS if '_' in key)})\b")


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. Unlike `request.POST or None`, it binds an empty post too."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_on(form: BaseForm, **renamed: str) -> Iterator[None]:
    """Puts a `RuleError` beside the field that it names, or else above the form, and leaves the block.

    `renamed` maps a service's name for a field to the form's, as in `refusals_on(form, name="new_name")`.
    """
    try:
        yield
    except RuleError as refusal:
        field = renamed.get(refusal.field or "", refusal.field)
        code = "conflict" if isinstance(refusal, ConflictError) else "refused"
        shown = field in form.fields and not form[field].is_hidden
        form.add_error(
            field if shown else None, [ValidationError(line, code) for line in _in_words(refusal).split("\n")]
        )


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """For a lone button, which has no field to stand beside: the next page shows the refusal."""
    try:
        yield
    except RuleError as refusal:
        messages.error(request, _in_words(refusal))


def status_of(*forms: BaseForm) -> HTTPStatus:
    """The status for a page that shows these forms."""
    codes = {error.code for form in forms for errors in form.errors.as_data().values() for error in errors}
    if not codes:
        return HTTPStatus.OK
    return HTTPStatus.CONFLICT if "conflict" in codes else HTTPStatus.UNPROCESSABLE_ENTITY


def _in_words(refusal: RuleError) -> str:
    """A command names a setting by its key, and a page by its label."""
    return _SETTING_KEY.sub(lambda key: f"“{SETTINGS[key[0]].label}”", str(refusal).removeprefix(f"{refusal.field}: "))
