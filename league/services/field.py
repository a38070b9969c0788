"""Filling a season's field by name, a list at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from league.models import Driver, Entry, League, Player, Season, Team
from league.names import clean_name
from league.services import roster
from league.services.changes import Actor, change
from league.services.entries import enter, entered
from league.team_colours import is_colour_word, shades_named_in
from rules.championship.terms import Role, Skill
from rules.errors import IllegalError, RuleError
from rules.messages import Message, sentences


@dataclass(frozen=True)
class ListedDriver:
    """Names as typed. With no driver, it only adds the team."""

    driver: str
    team: str = ""
    player: str = ""
    role: Role = Role.REGULAR
    colour: str = ""
    line: int = 0


def enter_all(
    season: Season, entrants: Sequence[ListedDriver], *, actor: Actor, own_players: bool = True
) -> list[Entry]:
    """Enters all or nobody, with every bad line named. A driver already entered for the same team stays as they are."""
    entries: dict[int, Entry] = {}
    faults: dict[int, Message] = {}
    with change(season, actor, Message("field.list_entered", "Entered a list of drivers")):
        # Teams that ask for a colour come first, or an earlier line might be dealt it.
        for index, entrant in sorted(enumerate(entrants), key=lambda each: _turn_to_choose(each[1])):
            with _noting(faults, index, entrant):
                _team(season.league, entrant, actor)
        for index, entrant in enumerate(entrants):
            if entrant.driver and index not in faults:
                with _noting(faults, index, entrant):
                    entry = _enter(season, entrant, roster.find(Team, season.league, entrant.team), actor, own_players)
                    if entries.setdefault(entry.driver_id, entry) is not entry:
                        raise IllegalError(
                            Message(
                                "field.listed_twice",
                                "{driver} is listed twice. Two drivers need two names.",
                                driver=entry.driver.name,
                            )
                        )
        if faults:
            raise IllegalError(sentences(faults[index] for index in sorted(faults)), "text")
    return list(entries.values())


def enter_one(season: Season, entrant: ListedDriver, *, actor: Actor) -> Entry:
    with change(season, actor, entered(entrant.driver, entrant.team)):
        driver = roster.find(Driver, season.league, entrant.driver)
        if driver and season.entries.filter(driver=driver).exists():
            raise IllegalError(
                Message(
                    "field.already_entered",
                    "The name is taken: {driver} is already in this season.",
                    driver=driver.name,
                ),
                "driver",
            )
        return _enter(season, entrant, _team(season.league, entrant, actor), actor, own_player=True)


@contextmanager
def _noting(faults: dict[int, Message], index: int, entrant: ListedDriver) -> Iterator[None]:
    try:
        yield
    except RuleError as fault:
        faults[index] = Message("field.on_line", "Line {line}: {fault}", line=entrant.line, fault=fault.message)


def _turn_to_choose(entrant: ListedDriver) -> int:
    """A colour code comes first, then a colour word, a colour in the team's name, and the rest."""
    if entrant.colour:
        return int(is_colour_word(entrant.colour))
    return 2 if shades_named_in(entrant.team) else 3


def _team(league: League, entrant: ListedDriver, actor: Actor) -> Team | None:
    if not entrant.team:
        return None
    team = roster.find(Team, league, clean_name(entrant.team, "team"))
    if team is None:
        return roster.add_team(league, entrant.team, entrant.colour, actor=actor)
    if entrant.colour:
        roster.recolour(team, entrant.colour, actor=actor)
    return team


def _enter(season: Season, entrant: ListedDriver, team: Team | None, actor: Actor, own_player: bool) -> Entry:
    driver = _driver(season.league, entrant, actor, own_player)
    entry = season.entries.filter(driver=driver).select_related("driver__player", "team").first()
    if entry is None:
        return enter(season, driver, team, actor=actor, role=entrant.role)
    if team and entry.team is None:
        return enter(season, driver, team, actor=actor, role=Role(entry.role), ranked=entry.ranked)
    if team and entry.team != team:
        raise IllegalError(
            Message(
                "field.other_team",
                "{driver} is already entered for {team}. Use another name, or make a transfer.",
                driver=driver.name,
                team=str(entry.team),
            )
        )
    return entry


def _driver(league: League, entrant: ListedDriver, actor: Actor, own_player: bool) -> Driver:
    driver = roster.find(Driver, league, clean_name(entrant.driver, "driver"))
    name = entrant.player or (entrant.driver if own_player and driver is None else "")
    player = (roster.find(Player, league, name) or roster.add_player(league, name, actor=actor)) if name else None
    if driver is None:
        return roster.add_driver(league, entrant.driver, player=player, actor=actor)
    if player and driver.player is None:
        roster.update_driver(driver, player=player, skill=Skill(driver.skill), actor=actor)
    elif player and driver.player != player:
        raise IllegalError(
            Message(
                "field.other_player",
                "{driver} is already played by {player}. Use another name, or change the player under Names.",
                driver=driver.name,
                player=str(driver.player),
            ),
            "driver",
        )
    return driver
