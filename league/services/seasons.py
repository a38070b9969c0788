"""Opening, ruling and closing a season."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from league.models import Entry, League, Season
from league.names import clean_name, clean_slug
from league.selectors.facts import careers_over
from league.selectors.seasons import last_played, seasons_in_order
from league.services.changes import Actor, change
from league.services.checks import check_season
from rules.championship.ruleset import EXTRAS, RuleSet
from rules.championship.terms import Game, Role
from rules.errors import IllegalError


def create_season(
    league: League,
    slug: str,
    name: str = "",
    *,
    actor: Actor,
    game: Game = Game.FORMULE_DE,
    rules: RuleSet | None = None,
) -> Season:
    """An empty season, under the 1994 rules unless told otherwise."""
    rules = rules or RuleSet.for_game(game)
    rules.check_game(game)
    season = Season(
        league=league, slug=clean_slug(slug), name=clean_name(name or slug), game=game, settings=rules.settings()
    )
    with change(league, actor, f"Opened the season {season}") as log:
        if league.seasons.filter(slug=season.slug).exists():
            raise IllegalError(f"This league already has a season at the address “{season.slug}”.", "slug")
        log.season = log.create(season)
    return season


def next_season(
    league: League,
    slug: str,
    name: str = "",
    *,
    actor: Actor,
    game: Game | None = None,
    rules: RuleSet | None = None,
    carry_field: bool = True,
) -> Season:
    """A season with the latest one's field and, unless told otherwise, its game and rules.

    Balances and injuries need no carrying: they are derived from the seasons before.
    """
    with change(league, actor, f"Opened the season {clean_name(name or clean_slug(slug))}") as log:
        last = next(reversed(seasons_in_order(league)), None)
        if last is None:
            return create_season(league, slug, name, actor=actor, game=game or Game.FORMULE_DE, rules=rules)
        game = game or Game(last.game)
        season = create_season(league, slug, name, actor=actor, game=game, rules=rules or _carried_rules(last, game))
        if game == last.game:
            log.update(season, overrides=last.overrides)
        if not carry_field:
            return season
        gone = careers_over(last)
        field = last.entries.exclude(role=Role.GUEST).exclude(driver__in=list(gone)).order_by("pk")
        log.create_all([Entry(season=season, driver_id=e.driver_id, team_id=e.team_id, role=e.role) for e in field])
    return season


def _carried_rules(last: Season, game: Game) -> RuleSet:
    """Multipliers belong to one calendar, and the extras to one game."""
    rules = replace(last.rules, multipliers={})
    if game == last.game:
        return rules
    return rules.with_settings({key: RuleSet.for_game(game).settings()[key] for key in (*EXTRAS, "grid")})


def rename_season(season: Season, name: str, *, actor: Actor) -> None:
    with change(season, actor, f"Renamed the season {season} to {clean_name(name)}") as log:
        log.update(season, name=clean_name(name))


def change_rules(season: Season, settings: Mapping[str, str], *, actor: Actor) -> None:
    """Changes the given settings, as typed. The whole season is scored again under them."""
    with change(season, actor, "") as log:
        before, rules = season.rules.settings(), season.rules.with_settings(settings)
        rules.check_game(Game(season.game))
        changed = [f"{key} to {text or 'none'}" for key, text in rules.settings().items() if text != before[key]]
        if changed:
            log.summary = log.summary or f"Changed the rules of {season}: {'; '.join(changed)}"
            log.update(season, settings=rules.settings())
            check_season(season)


def reorder_seasons(league: League, seasons: Sequence[Season], *, actor: Actor) -> None:
    """Oldest first."""
    with change(league, actor, "Reordered the seasons") as log:
        if sorted(season.pk for season in seasons) != sorted(league.seasons.values_list("pk", flat=True)):
            raise IllegalError("List each of the league's seasons once.")
        for position, season in enumerate(seasons, 1):
            log.update(season, position=position)


def close_season(season: Season, *, actor: Actor) -> None:
    """Crowns whoever heads the tables. Corrections can still be made."""
    with change(season, actor, f"Closed the season {season}") as log:
        if last_played(season) is None:
            raise IllegalError("No race has been run, so there is nobody to crown.")
        log.update(season, closed=True)


def reopen_season(season: Season, *, actor: Actor) -> None:
    with change(season, actor, f"Reopened the season {season}") as log:
        log.update(season, closed=False)


def delete_season(season: Season, *, actor: Actor) -> None:
    with change(season, actor, f"Deleted the season {season}") as log:
        log.delete(season)
