"""A service's refusal, shown where the person is looking."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest, QueryDict
from django.utils.safestring import SafeString

from league.errors import ConflictError
from league.models import Season
from league.wording import html_words
from rules.errors import RuleError
from rules.messages import each_sentence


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
        form.add_error(field if shown else None, [ValidationError(line, code) for line in _sentences(refusal)])


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """For a lone button, which has no field to stand beside: the next page shows the refusal."""
    try:
        yield
    except RuleError as refusal:
        messages.error(request, refusal_html(refusal))


def status_of(*forms: BaseForm) -> HTTPStatus:
    """The status for a page that shows these forms."""
    codes = {error.code for form in forms for errors in form.errors.as_data().values() for error in errors}
    if not codes:
        return HTTPStatus.OK
    return HTTPStatus.CONFLICT if "conflict" in codes else HTTPStatus.UNPROCESSABLE_ENTITY


def refusal_html(refusal: RuleError) -> SafeString:
    """A refusal for a page, with each setting that it names linked to its place among the house rules."""
    return html_words(refusal.message, _season_of(refusal))


def _sentences(refusal: RuleError) -> list[SafeString]:
    season = _season_of(refusal)
    return [html_words(each, season) for each in each_sentence(refusal.message)]


def _season_of(refusal: RuleError) -> Season | None:
    """None for a season that the refused change was itself opening."""
    return Season.objects.select_related("league").filter(pk=refusal.season).first() if refusal.season else None
