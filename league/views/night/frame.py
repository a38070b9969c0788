"""What the race-night pages have in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.contrib import messages
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from league.display.night import has_tables, tabs, url_of
from league.errors import ConflictError
from league.forms.refusals import refusals_as_messages, refusals_on
from league.models import Race, Round, Season
from league.selectors.accidents import rolls_due
from league.services.changes import change
from league.views.shared import actor_of, show
from rules.messages import Message


def page(request: HttpRequest, template: str, scope: Round | Race, **context: object) -> HttpResponse:
    round_, race = (scope.round, scope) if isinstance(scope, Race) else (scope, None)
    several = has_tables(round_)
    frame = {"round": round_, "race": race, "tabs": list(tabs(round_, race, several=several)), "has_tables": several}
    response = show(request, f"night/{template}", round_.season, rules=round_.season.rules, **frame, **context)
    # Going back must not bring up a form that rests on how things stood before.
    response.headers["Cache-Control"] = "no-store"
    return response


def back_to(request: HttpRequest, scope: Round | Race, route: str, *args: object, saying: str = "") -> HttpResponse:
    if saying:
        messages.success(request, saying)
    return redirect(url_of(scope, route, *args))


def to_next_roll(race: Race) -> HttpResponse | None:
    """The page of an accident roll that is due, if there is one."""
    due = next(iter(rolls_due(race)), None)
    return redirect(url_of(race, "race-accident", due.session, due.driver.pk)) if due else None


def in_use(setting: bool) -> None:
    if not setting:
        raise Http404(gettext("This season does not use that."))


@dataclass(frozen=True)
class ShownVersion:
    """Something that a page shows and that its forms rest on. They send its `version` back as `seen`."""

    request: HttpRequest
    season: Season
    version: Callable[[], str]

    @contextmanager
    def unchanged(self) -> Iterator[None]:
        """Opens a change, unless another organiser or a first tap has got there before."""
        with change(self.season, actor_of(self.request)):
            if self.request.POST.get("seen", "") != self.version():
                raise ConflictError(
                    Message(
                        "page.overtaken",
                        "This changed after the page was loaded, so nothing was saved. "
                        "The page now shows how things stand.",
                    )
                )
            yield

    def save(self, form: BaseForm, write: Callable[[], object], **renamed: str) -> bool:
        """Writes what a posted form holds, or leaves on it the reason why not."""
        if form.is_bound:
            with refusals_on(form, **renamed), self.unchanged():
                if form.is_valid():
                    write()
        return form.is_valid()

    def press(self, write: Callable[[], object]) -> bool:
        """The same for a lone button. The next page shows a refusal."""
        with refusals_as_messages(self.request):
            with self.unchanged():
                write()
            return True
        return False
