"""A season's settings, with a preview before they are saved."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from league.access import needs
from league.forms.fields import preview_digest
from league.forms.house_rules import HouseRulesForm
from league.forms.refusals import posted, refusals_on
from league.models import Access, Season
from league.selectors.rule_changes import compare, rules_snapshot
from league.selectors.seasons import following_season
from league.services.dry_run import dry_run
from league.services.seasons import change_rules
from league.views.shared import actor_of, done, show
from rules.championship.presets import PRESETS
from rules.championship.sentences import describe
from rules.championship.terms import Game


@needs(Access.ORGANISER)
def house_rules(request: HttpRequest, season: Season) -> HttpResponse:
    game, actor, preview, seen = Game(season.game), actor_of(request), None, ""
    if preset := PRESETS.get(request.POST.get("preset", "")):
        form = HouseRulesForm.filled_with(preset.rules(game), game)
    else:
        form = HouseRulesForm(posted(request), season.rules, game)
    if form.is_valid():
        with refusals_on(form):
            before = rules_snapshot(season)
            with dry_run(season) as copy:
                change_rules(copy, form.cleaned_data, actor=actor)
                preview = compare(before, rules_snapshot(copy))
            # If a result or another organiser has altered the preview meanwhile, it is shown again.
            seen = preview_digest(preview)
            if request.POST.get("seen") == seen:
                change_rules(season, form.cleaned_data, actor=actor)
                return done(request, _("The rules are saved."), "house-rules", season)
    sentences = describe(season.rules, game)
    return show(
        request,
        "setup/house_rules",
        season,
        form=form,
        preview=preview,
        seen=seen,
        following=following_season(season) if preview and game is Game.FORMULE_DE else None,
        presets=PRESETS,
        sentences=sentences,
    )
