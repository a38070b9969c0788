"""Leaving, questions and decisions, and the table rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from league.access import needs
from league.forms.club_life import DecisionForm, LeavingForm, QuestionForm, TableRulesForm
from league.forms.refusals import posted, refusals_as_messages, refusals_on
from league.models import Access, Round, Season
from league.names import by_name
from league.selectors.facts import careers_over
from league.services import leaving, questions
from league.services.table_rules import table_rules_version, write_table_rules
from league.views.shared import actor_of, at_part, done, go, sent, show
from rules.championship.terms import Role


@needs(Access.ORGANISER)
@require_http_methods(["GET", "POST"])
def driver_leaves(request: HttpRequest, season: Season, driver: int) -> HttpResponse:
    entry, actor = get_object_or_404(season.entries, driver=driver), actor_of(request)
    name = {"driver": entry.driver}
    if sent(request, "come-back"):
        with refusals_as_messages(request):
            leaving.come_back(entry, actor=actor)
            return done(request, _("%(driver)s is back.") % name, "field", season)
    form = LeavingForm(sent(request, "leave"), season)
    if form.is_valid():
        with refusals_on(form, driver="replacement", name="replacement"):
            after, replacement = form.cleaned_data["after_round"], form.cleaned_data["replacement"]
            leaving.leave(entry, after, actor=actor, replacement=replacement)
            return done(request, _("%(driver)s leaves, and keeps the points won.") % name, "field", season)
    seated = season.entries.filter(role=Role.REGULAR).values("driver")
    free = season.league.drivers.exclude(pk__in=seated).exclude(pk__in=[driver, *careers_over(season)])
    return show(request, "setup/leaving", season, entry=entry, form=form, free=by_name(free))


@needs(Access.PLAYER)
@require_http_methods(["GET", "POST"])
def ask(request: HttpRequest, round_: Round) -> HttpResponse:
    form = QuestionForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            questions.ask(round_, form.cleaned_data["text"], actor=actor_of(request))
            return at_part(go("round", round_.season, round_.number), "questions")
    return show(request, "round/question", round_.season, round=round_, form=form)


@needs(Access.ORGANISER)
@require_http_methods(["GET", "POST"])
def decide(request: HttpRequest, round_: Round, pk: int) -> HttpResponse:
    question, form = get_object_or_404(round_.questions, pk=pk), DecisionForm(posted(request), round_)
    if form.is_valid():
        with refusals_on(form):
            questions.decide(question, actor=actor_of(request), **form.cleaned_data)
            return at_part(go("round", round_.season, round_.number), "questions")
    return show(request, "round/decision", round_.season, round=round_, question=question, form=form)


@needs(Access.ORGANISER)
@require_http_methods(["GET", "POST"])
def table_rules(request: HttpRequest, season: Season) -> HttpResponse:
    form = TableRulesForm(posted(request), initial={"text": season.table_rules})
    if form.is_valid():
        with refusals_on(form):
            text, seen = form.cleaned_data["text"], request.POST.get("seen")
            write_table_rules(season, text, actor=actor_of(request), version=seen)
            return done(request, _("The table rules are saved."), "rules", season)
    return show(request, "setup/table_rules", season, form=form, version=table_rules_version(season))
