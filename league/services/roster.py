"""Players, drivers and teams, and the other names they go by."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from league.models import Alias, Circuit, Driver, League, Named, Player, Team
from league.names import clean_name, name_key
from league.services import rows
from league.services.changes import Actor, change
from league.team_colours import choose_colours, is_colour_word, shades_named_in
from rules.championship.terms import Skill
from rules.errors import IllegalError
from rules.messages import Message, Plural

N = TypeVar("N", bound=Named)


def find(model: type[N], league: League, name: str) -> N | None:
    """The league's row of that name or, for a driver or a team, by alias."""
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
    with change(league, actor, _added(facts)) as log:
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


def give_own_players(league: League, drivers: Iterable[Driver], *, actor: Actor) -> None:
    """Puts behind each driver who has no player the player of the same name, added if need be."""
    with change(league, actor, Message("roster.players_given", "Gave each driver a player")) as log:
        unplayed = [driver for driver in drivers if driver.player_id is None]
        players = {player.key: player for player in league.players.all()}
        missing = [Player(league=league, name=driver.name) for driver in unplayed if driver.key not in players]
        players |= {player.key: player for player in add_named(missing, actor=actor)}
        for driver in unplayed:
            log.update(driver, player=players[driver.key])


def rename(named: Named, name: str, *, actor: Actor) -> None:
    name = clean_name(name)
    summary = Message("roster.renamed", "Renamed {old} to {new}", old=named.name, new=name)
    with change(named.league, actor, summary) as log:
        if isinstance(named, Driver | Team):
            log.delete_all(named.aliases.filter(key=name_key(name)))
        _check_free(type(named), named.league, [name], apart_from=named)
        log.update(named, name=name, key=name_key(name))


def recolour(team: Team, colour: str, *, actor: Actor) -> None:
    """Takes a colour code or a colour word. A team that has a shade of the word's colour keeps it."""
    with change(
        team.league, actor, Message("roster.recoloured", "Changed the colour of {team}", team=team.name)
    ) as log:
        if not is_colour_word(colour):
            log.update(team, colour=colour.strip().lower())
        elif team.colour not in shades_named_in(colour):
            log.update(team, colour=choose_colours([colour], team.league.teams.values_list("colour", flat=True))[0])


def update_driver(driver: Driver, *, actor: Actor, player: Player | None, skill: Skill) -> None:
    summary = Message("roster.details_changed", "Changed the details of {name}", name=driver.name)
    with change(driver.league, actor, summary) as log:
        log.update(driver, player=player, skill=skill)


def add_alias(named: Driver | Team, name: str, *, actor: Actor) -> None:
    name = clean_name(name)
    summary = Message("alias.added", "{name} also goes by {alias}", name=named.name, alias=name)
    with change(named.league, actor, summary) as log:
        if find(type(named), named.league, name) == named:
            return
        _check_free(type(named), named.league, [name])
        owner = {"driver" if isinstance(named, Driver) else "team": named}
        log.create(Alias(league=named.league, name=name, key=name_key(name), **owner))


def remove_alias(alias: Alias, *, actor: Actor) -> None:
    summary = Message(
        "alias.removed", "{name} no longer goes by {alias}", name=str(alias.driver or alias.team), alias=alias.name
    )
    with change(alias.league, actor, summary) as log:
        log.delete(alias)


def is_unused(named: Named) -> bool:
    links = (link for link in rows.dependents(type(named)) if link.model is not Alias)
    return not any(link.pointing_at([named.pk]).exists() for link in links) and not getattr(named, "user_id", None)


def remove_unused(named: Named, *, actor: Actor) -> None:
    """Removes a name added by mistake. Anything on record keeps its name taken."""
    with change(named.league, actor, _removed(named)) as log:
        if not is_unused(named):
            raise IllegalError(
                Message("roster.in_use", "{name} is in use. If it is a duplicate, merge it.", name=named.name)
            )
        log.delete(named)


def _check_free(model: type[Named], league: League, names: list[str], apart_from: Named | None = None) -> None:
    keys = Counter(map(name_key, names))
    taken = {key for key, count in keys.items() if count > 1}
    others = model.objects.filter(league=league).exclude(pk=apart_from.pk if apart_from else None)
    for batch in rows.batches(list(keys)):
        for column in ("key", "aliases__key") if issubclass(model, Driver | Team) else ("key",):
            taken.update(others.filter(**{f"{column}__in": batch}).values_list(column, flat=True))
    for name in names:
        if name_key(name) in taken:
            raise IllegalError(_taken(model, name), "name")


def _paint(teams: Sequence[Team], league: League) -> None:
    """Gives each team that came without a colour code one of its own, by its colour word or else by its name."""
    for team in teams:
        team.colour = team.colour.strip().lower()
    if unpainted := [team for team in teams if not team.colour or is_colour_word(team.colour)]:
        taken = [*league.teams.values_list("colour", flat=True), *(team.colour for team in teams)]
        colours = choose_colours([team.colour or team.name for team in unpainted], taken)
        for team, colour in zip(unpainted, colours, strict=True):
            team.colour = colour


def _added(facts: Sequence[Named]) -> Message:
    name, count = facts[0].name, len(facts)
    if count == 1:  # a language's singular may also stand for 0, so a translated plural cannot hold the name
        return {
            Driver: Message("roster.driver_added", "Added the driver {name}", name=name),
            Team: Message("roster.team_added", "Added the team {name}", name=name),
            Player: Message("roster.player_added", "Added the player {name}", name=name),
            Circuit: Message("roster.circuit_added", "Added the circuit {name}", name=name),
        }[type(facts[0])]
    # The history holds these with a count of 1 too, and finds their translations by their English.
    summaries: dict[type[Named], Message] = {
        Driver: Plural(
            "roster.drivers_added", "Added the driver {name}", "Added {count} drivers", count=count, name=name
        ),
        Team: Plural("roster.teams_added", "Added the team {name}", "Added {count} teams", count=count, name=name),
        Player: Plural(
            "roster.players_added", "Added the player {name}", "Added {count} players", count=count, name=name
        ),
        Circuit: Plural(
            "roster.circuits_added", "Added the circuit {name}", "Added {count} circuits", count=count, name=name
        ),
    }
    return summaries[type(facts[0])]


def _removed(named: Named) -> Message:
    summaries: dict[type[Named], Message] = {
        Driver: Message("roster.driver_removed", "Removed the driver {name}", name=named.name),
        Team: Message("roster.team_removed", "Removed the team {name}", name=named.name),
        Player: Message("roster.player_removed", "Removed the player {name}", name=named.name),
    }
    return summaries[type(named)]


def _taken(model: type[Named], name: str) -> Message:
    refusals: dict[type[Named], Message] = {
        Driver: Message("name.taken_by_driver", "The name {name} is taken among this league's drivers.", name=name),
        Team: Message("name.taken_by_team", "The name {name} is taken among this league's teams.", name=name),
        Player: Message("name.taken_by_player", "The name {name} is taken among this league's players.", name=name),
        Circuit: Message("name.taken_by_circuit", "The name {name} is taken among this league's circuits.", name=name),
    }
    return refusals[model]
