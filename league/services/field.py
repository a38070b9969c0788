"""Filling a season's field by name, a list at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from league.models import Driver, Entry, League, Player, Season, Team
from league.names import clean_name, name_key
from league.services import roster
from league.services.changes import Actor, change
from league.services.entries import enter, set_opening
from rules.championship.facts import Opening
from rules.championship.terms import Role, Skill
from rules.errors import IllegalError, RuleError

COLOUR_WORDS = {
    "red": "#d7263d",
    "blue": "#1f6feb",
    "yellow": "#f5b700",
    "green": "#1a9e5c",
    "orange": "#f46a1f",
    "purple": "#8e44ad",
    "pink": "#e055a3",
    "grey": "#7a8699",
    "gray": "#7a8699",
    "brown": "#9c5b2e",
    "gold": "#c9a227",
    "silver": "#b8c0cc",
    "black": "#111111",
    "white": "#ffffff",
}


@dataclass(frozen=True)
class Entrant:
    """Names as typed. With no driver, it only adds the team."""

    driver: str
    team: str = ""
    player: str = ""
    role: Role = Role.REGULAR
    colour: str = ""
    line: int = 0


def enter_all(season: Season, entrants: Sequence[Entrant], *, actor: Actor, own_players: bool = False) -> list[Entry]:
    """All or nothing, with every bad line named. A driver already entered for the same team is left as they are."""
    entries: dict[int, Entry] = {}
    faults = []
    with change(season, actor, "Entered a list of drivers"):
        for entrant in entrants:
            try:
                team = _team(season.league, entrant, actor)
                if entrant.driver:
                    entry = _enter(season, entrant, team, actor, own_players)
                    if entries.setdefault(entry.driver_id, entry) is not entry:
                        raise IllegalError(f"{entry.driver} is listed twice. Two drivers need two names.")
            except RuleError as fault:
                faults.append(f"Line {entrant.line}: {fault}")
        if faults:
            raise IllegalError("\n".join(faults), "text")
    return list(entries.values())


def enter_one(season: Season, entrant: Entrant, *, actor: Actor) -> Entry:
    with change(season, actor, f"Entered {entrant.driver}" + (f" for {entrant.team}" if entrant.team else "")):
        driver = roster.find(Driver, season.league, entrant.driver)
        if driver and season.entries.filter(driver=driver).exists():
            raise IllegalError(f"The name is taken: {driver} is already in this season.", "driver")
        return _enter(season, entrant, _team(season.league, entrant, actor), actor, own_player=True)


def check_funded(season: Season, who: Driver | Team, opening: Opening) -> None:
    """Typed figures cannot have spent more than they earned."""
    cost = season.rules.driver_point_cost if isinstance(who, Driver) else season.rules.team_point_cost
    earned = max(0, (opening.two_years_ago + opening.last_year) // cost)
    if opening.spent > earned:
        raise IllegalError(f"These two years earned only {earned}.", "spent")


def set_openings(season: Season, openings: Mapping[Driver | Team, Opening], *, actor: Actor) -> None:
    with change(season, actor, "Set the opening figures"):
        for who, opening in openings.items():
            set_opening(season, who, opening, actor=actor)


def _team(league: League, entrant: Entrant, actor: Actor) -> Team | None:
    if not entrant.team:
        return None
    colour = COLOUR_WORDS.get(name_key(entrant.colour), entrant.colour)
    team = roster.find(Team, league, clean_name(entrant.team, "team"))
    if team is None:
        in_its_name = (COLOUR_WORDS[word] for word in name_key(entrant.team).split() if word in COLOUR_WORDS)
        return roster.add_team(league, entrant.team, colour or next(in_its_name, ""), actor=actor)
    if colour:
        roster.recolour(team, colour, actor=actor)
    return team


def _enter(season: Season, entrant: Entrant, team: Team | None, actor: Actor, own_player: bool) -> Entry:
    driver = _driver(season.league, entrant, actor, own_player)
    entry = season.entries.filter(driver=driver).select_related("driver__player", "team").first()
    if entry is None:
        return enter(season, driver, team, actor=actor, role=entrant.role)
    if team and entry.team is None:
        return enter(season, driver, team, actor=actor, role=Role(entry.role), ranked=entry.ranked)
    if team and entry.team != team:
        raise IllegalError(f"{driver} is already entered for {entry.team}. Use another name, or make a transfer.")
    return entry


def _driver(league: League, entrant: Entrant, actor: Actor, own_player: bool) -> Driver:
    driver = roster.find(Driver, league, clean_name(entrant.driver, "driver"))
    name = entrant.player or (entrant.driver if own_player and driver is None else "")
    player = (roster.find(Player, league, name) or roster.add_player(league, name, actor=actor)) if name else None
    if driver is None:
        return roster.add_driver(league, entrant.driver, player=player, actor=actor)
    if player and driver.player is None:
        roster.update_driver(driver, player=player, skill=Skill(driver.skill), actor=actor)
    elif player and driver.player != player:
        raise IllegalError(
            f"{driver} is already played by {driver.player}. Use another name, or change the player under Names.",
            "driver",
        )
    return driver
