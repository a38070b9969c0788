"""Players, drivers and teams, and the other names they go by."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from league.models import Alias, Driver, League, Named, Player, Team
from league.names import clean_name, name_key
from league.services import rows
from league.services.changes import Actor, change
from rules.championship.terms import Skill
from rules.errors import IllegalError

N = TypeVar("N", bound=Named)
# In an order that keeps the first few far apart.
TEAM_COLOURS = (
    *("#d7263d", "#1f6feb", "#f5b700", "#1a9e5c", "#f46a1f", "#8e44ad", "#00a6b8", "#e055a3"),
    *("#7a8699", "#8bb31d", "#9c5b2e", "#3f3fb0", "#8a1538", "#0b6e63", "#c9a0f5", "#c2a878"),
)


def find(model: type[N], league: League, name: str) -> N | None:
    """By name or, for a driver or a team, by alias."""
    key, rows_ = name_key(name), model.objects.filter(league=league)
    found = rows_.filter(key=key).first()
    if found is None and issubclass(model, Driver | Team):
        found = rows_.filter(aliases__key=key).first()
    return found


def add_named(facts: Sequence[N], *, actor: Actor) -> list[N]:
    """Adds players, drivers, teams or circuits, all of one kind and one league, under names not yet taken."""
    if not facts:
        return []
    model, league = type(facts[0]), facts[0].league
    for fact in facts:
        fact.name = clean_name(fact.name)
        fact.key = name_key(fact.name)
    what = f"the {model._meta.verbose_name} {facts[0]}" if len(facts) == 1 else f"{len(facts)} {_plural(model)}"
    with change(league, actor, f"Added {what}") as log:
        _check_free(model, league, [fact.name for fact in facts])
        _paint([fact for fact in facts if isinstance(fact, Team)], league)
        return log.create_all(facts)


def add_team(league: League, name: str, colour: str = "", *, actor: Actor) -> Team:
    return add_named([Team(league=league, name=name, colour=colour)], actor=actor)[0]


def add_player(league: League, name: str, *, actor: Actor) -> Player:
    return add_named([Player(league=league, name=name)], actor=actor)[0]


def add_driver(
    league: League, name: str, *, actor: Actor, player: Player | None = None, skill: Skill = Skill.CLUB
) -> Driver:
    return add_named([Driver(league=league, name=name, player=player, skill=skill)], actor=actor)[0]


def rename(named: Named, name: str, *, actor: Actor) -> None:
    name = clean_name(name)
    with change(named.league, actor, f"Renamed {named} to {name}") as log:
        if isinstance(named, Driver | Team):
            log.delete_all(named.aliases.filter(key=name_key(name)))
        _check_free(type(named), named.league, [name], apart_from=named)
        log.update(named, name=name, key=name_key(name))


def recolour(team: Team, colour: str, *, actor: Actor) -> None:
    with change(team.league, actor, f"Changed the colour of {team}") as log:
        log.update(team, colour=colour.strip().lower())


def update_driver(driver: Driver, *, actor: Actor, player: Player | None, skill: Skill) -> None:
    with change(driver.league, actor, f"Changed the details of {driver}") as log:
        log.update(driver, player=player, skill=skill)


def add_alias(named: Driver | Team, name: str, *, actor: Actor) -> None:
    name = clean_name(name)
    with change(named.league, actor, f"{named} also goes by {name}") as log:
        if find(type(named), named.league, name) == named:
            return
        _check_free(type(named), named.league, [name])
        owner = {"driver" if isinstance(named, Driver) else "team": named}
        log.create(Alias(league=named.league, name=name, key=name_key(name), **owner))


def remove_alias(alias: Alias, *, actor: Actor) -> None:
    with change(alias.league, actor, f"{alias.driver or alias.team} no longer goes by {alias}") as log:
        log.delete(alias)


def is_unused(named: Named) -> bool:
    links = (link for link in rows.dependents(type(named)) if link.model is not Alias)
    return not any(link.pointing_at([named.pk]).exists() for link in links) and not getattr(named, "user_id", None)


def remove_unused(named: Named, *, actor: Actor) -> None:
    """For a name added by mistake. Anything on record keeps its name taken."""
    with change(named.league, actor, f"Removed the {named._meta.verbose_name} {named}") as log:
        if not is_unused(named):
            raise IllegalError(f"{named} is in use. If it is a duplicate, merge it.")
        log.delete(named)


def _plural(model: type[Named]) -> str:
    return str(model._meta.verbose_name_plural)


def _check_free(model: type[Named], league: League, names: list[str], apart_from: Named | None = None) -> None:
    keys = Counter(map(name_key, names))
    taken = {key for key, count in keys.items() if count > 1}
    others = model.objects.filter(league=league).exclude(pk=apart_from.pk if apart_from else None)
    for batch in rows.batches(list(keys)):
        for column in ("key", "aliases__key") if issubclass(model, Driver | Team) else ("key",):
            taken.update(others.filter(**{f"{column}__in": batch}).values_list(column, flat=True))
    for name in names:
        if name_key(name) in taken:
            raise IllegalError(f"The name {name} is taken among this league's {_plural(model)}.", "name")


def _paint(teams: Sequence[Team], league: League) -> None:
    """A team with no colour gets the least used."""
    used = Counter(league.teams.values_list("colour", flat=True)) if teams else Counter()
    for team in teams:
        team.colour = team.colour.strip().lower() or min(TEAM_COLOURS, key=used.__getitem__)
        used[team.colour] += 1
