"""Opening figures that an organiser types, and the checks that they could have happened."""

import math
from collections.abc import Iterator, Mapping

from league.models import Driver, Season, Team
from league.selectors.facts import league_state, season_record
from league.services.changes import Actor, change
from league.services.entries import set_opening
from rules.championship.facts import Opening, SeasonFacts
from rules.championship.ruleset import RuleSet
from rules.errors import IllegalError
from rules.messages import Message, Ordinal, Plural, SettingName

_YEARS = ("two_years_ago", "last_year")
_Fault = tuple[str, Message]  # a field of `Opening`, and what is wrong with it


class OpeningError(IllegalError):
    """A driver's or a team's figures that cannot be true."""

    def __init__(self, holder: Driver | Team, field: str, message: Message) -> None:
        super().__init__(message, field)
        self.holder = holder


def set_openings(season: Season, openings: Mapping[Driver | Team, Opening], *, actor: Actor) -> None:
    """Saves all of them or none. They are checked together, so that two teams can swap places."""
    summary = Message("opening.all_set", "Set the opening figures") if len(openings) > 1 else None
    with change(season, actor, summary):
        for holder, opening in openings.items():
            set_opening(season, holder, opening, actor=actor)
        facts = season_record(season).facts
        for holder, opening in openings.items():
            own = (
                _team_faults(facts, holder, opening)
                if isinstance(holder, Team)
                else _driver_faults(facts.rules, opening)
            )
            for field, message in (*own, *_spending_faults(season, holder, opening)):
                raise OpeningError(holder, field, message)


def _driver_faults(rules: RuleSet, opening: Opening) -> Iterator[_Fault]:
    # Room is left for the bonuses and richer points tables that an earlier year may have had.
    usual = RuleSet()
    most = 3 * max(rules.max_races, usual.max_races) * max(*rules.points, *usual.points)
    for year in (each for each in _YEARS if getattr(opening, each) > most):
        yield year, Message("opening.too_many_points", "That is far more than a driver can score in a year.")
    if opening.last_rank:
        yield "last_rank", Message("opening.rank_of_driver", "Only a team's place last year is kept.")


def _team_faults(season: SeasonFacts, team: Team, opening: Opening) -> Iterator[_Fault]:
    if opening.injured:
        yield "injured", Message("opening.injured_team", "Only a driver can be injured.")
    most = _most_races_in_a_year(season)
    for year in _YEARS:
        wins, everyones = getattr(opening, year), sum(getattr(each, year) for each in season.team_openings.values())
        if wins < 0 or wins != int(wins):
            yield year, Message("opening.wins_not_whole", "Wins are a whole number, from 0.")
        elif wins and everyones > most:
            yield (
                year,
                Plural(
                    "opening.too_many_wins",
                    "That makes {wins} wins in a year of at most {count} race. If it had more, raise {setting}.",
                    "That makes {wins} wins in a year of at most {count} races. If it had more, raise {setting}.",
                    count=most,
                    wins=everyones,
                    setting=SettingName("max_races"),
                ),
            )
    others = {each.last_rank: pk for pk, each in season.team_openings.items() if pk != team.pk and each.last_rank}
    if opening.last_rank and opening.last_rank in others:
        other = Team.objects.get(pk=others[opening.last_rank]).name
        yield (
            "last_rank",
            Message(
                "opening.rank_shared",
                "{team} is {place} too. Give each team a place of its own.",
                team=other,
                place=Ordinal(opening.last_rank),
            ),
        )


def _most_races_in_a_year(season: SeasonFacts) -> int:
    """A short season now says nothing of earlier ones, and each table of a round has its winner."""
    rules = season.rules
    tables = max(2, math.ceil(len(season.entries) / rules.table_size)) if rules.table_size else 1
    return max(rules.max_races, RuleSet().max_races) * tables


def _spending_faults(season: Season, holder: Driver | Team, opening: Opening) -> Iterator[_Fault]:
    """Typed totals must cover what was spent. With none typed, the results on record must."""
    if not opening.spent:
        return
    is_driver = isinstance(holder, Driver)
    cost = season.rules.driver_point_cost if is_driver else season.rules.team_point_cost
    if opening.replaces_record:
        earned = int((opening.two_years_ago + opening.last_year) // cost)
    else:
        state = league_state(season)
        earned = opening.spent - math.ceil((state.drivers if is_driver else state.teams)[holder.pk].owed / cost)
    if opening.spent > earned:
        yield (
            "spent",
            Message(
                "opening.overspent",
                "That is more than was earned, which leaves {earned} to spend.",
                earned=max(0, earned),
            ),
        )
