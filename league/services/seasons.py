"""Opening, ruling and closing a season."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from league.models import Entry, League, Season
from league.names import clean_name, clean_slug
from league.selectors.facts import careers_over
from league.selectors.rule_changes import value_in_words
from league.selectors.seasons import last_played, same_game, seasons_in_order
from league.services.changes import Actor, change
from league.services.checks import check_season
from rules.championship.ruleset import EXTRAS, RuleSet
from rules.championship.settings import SETTINGS
from rules.championship.terms import Game, Role
from rules.errors import IllegalError
from rules.messages import Listed, Message, SettingName


def create_season(
    league: League,
    slug: str,
    name: str = "",
    *,
    actor: Actor,
    game: Game = Game.FORMULE_DE,
    rules: RuleSet | None = None,
) -> Season:
    """Opens an empty season, under the 1994 rules unless told otherwise."""
    rules = rules or RuleSet.for_game(game)
    rules.check_game(game)
    season = Season(
        league=league, slug=clean_slug(slug), name=clean_name(name or slug), game=game, settings=rules.settings()
    )
    with change(league, actor, _opened(season.name)) as log:
        if league.seasons.filter(slug=season.slug).exists():
            raise IllegalError(
                Message(
                    "season.address_taken",
                    "This league already has a season at the address “{slug}”.",
                    slug=season.slug,
                ),
                "slug",
            )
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
    """Opens the season after the latest, by default in its game, with the field and rules of that game's last season.

    Balances and injuries need no carrying: they are derived from the seasons before.
    """
    with change(league, actor, _opened(clean_name(name or clean_slug(slug)))) as log:
        earlier = seasons_in_order(league)
        if not earlier:
            return create_season(league, slug, name, actor=actor, game=game or Game.FORMULE_DE, rules=rules)
        game = game or Game(earlier[-1].game)
        last = (same_game(earlier, game) or earlier)[-1]
        season = create_season(league, slug, name, actor=actor, game=game, rules=rules or _carried_rules(last, game))
        log.update(season, opened_as_next=True, overrides=last.overrides if game == last.game else {})
        log.update(season, table_rules=last.table_rules)
        if carry_field:
            log.create_all(
                [
                    Entry(season=season, driver_id=e.driver_id, team_id=e.team_id, role=e.role)
                    for e in _carried_field(last, earlier[-1])
                ]
            )
    return season


def _opened(name: str) -> Message:
    return Message("season.opened", "Opened the season {season}", season=name)


def _carried_field(last: Season, latest: Season) -> list[Entry]:
    """The entries of `last`, but for guests, leavers and ended careers, with any successor named in a later season."""
    left = Entry.objects.filter(season__in=[last, latest]).exclude(leaves_after=None)
    gone = [*careers_over(latest), *left.values_list("driver", flat=True)]
    heirs = latest.entries.filter(driver__replaces__entries__season=last).exclude(driver__entries__season=last)
    return [
        entry
        for entries in (last.entries, heirs)
        for entry in entries.exclude(role=Role.GUEST).exclude(driver__in=gone).order_by("pk")
    ]


def _carried_rules(last: Season, game: Game) -> RuleSet:
    """The rules for the next season. Multipliers belong to one calendar, and the extras to one game."""
    rules = replace(last.rules, multipliers={})
    if game == last.game:
        return rules
    return rules.with_settings({key: RuleSet.for_game(game).settings()[key] for key in (*EXTRAS, "grid")})


def rename_season(season: Season, name: str, *, actor: Actor) -> None:
    summary = Message("season.renamed", "Renamed the season {old} to {new}", old=season.name, new=clean_name(name))
    with change(season, actor, summary) as log:
        log.update(season, name=clean_name(name))


def change_rules(season: Season, settings: Mapping[str, str], *, actor: Actor) -> None:
    """Changes the given settings, as typed. The whole season is scored again under them."""
    with change(season, actor) as log:
        rules = season.rules.with_settings(settings)
        rules.check_game(Game(season.game))
        changed = [
            Message(
                "season.setting_set",
                "{setting} to {value}",
                setting=SettingName(key),
                value=value_in_words(each, rules),
            )
            for key, each in SETTINGS.items()
            if getattr(rules, key) != getattr(season.rules, key)
        ]
        if changed:
            log.summary = log.summary or Message(
                "season.rules_changed",
                "Changed the rules of {season}: {changes}",
                season=season.name,
                changes=Listed(changed, ","),
            )
            log.update(season, settings=rules.settings())
            check_season(season)


def reorder_seasons(league: League, seasons: Sequence[Season], *, actor: Actor) -> None:
    """Puts the seasons in this order, oldest first."""
    with change(league, actor, Message("season.reordered", "Reordered the seasons")) as log:
        if sorted(season.pk for season in seasons) != sorted(league.seasons.values_list("pk", flat=True)):
            raise IllegalError(Message("season.order_incomplete", "List each of the league's seasons once."))
        for position, season in enumerate(seasons, 1):
            log.update(season, position=position)


def close_season(season: Season, *, actor: Actor) -> None:
    """Crowns whoever heads the tables. Corrections can still be made."""
    with change(season, actor, Message("season.closed", "Closed the season {season}", season=season.name)) as log:
        if last_played(season) is None:
            raise IllegalError(Message("season.nobody_to_crown", "No race has been run, so there is nobody to crown."))
        log.update(season, closed=True)


def reopen_season(season: Season, *, actor: Actor) -> None:
    with change(season, actor, Message("season.reopened", "Reopened the season {season}", season=season.name)) as log:
        log.update(season, closed=False)


def delete_season(season: Season, *, actor: Actor) -> None:
    with change(season, actor, Message("season.deleted", "Deleted the season {season}", season=season.name)) as log:
        log.delete(season)
