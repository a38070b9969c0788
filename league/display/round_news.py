"""A round in a few lines, for a chat, a link preview or a notice. None of it holds the venue."""

from collections.abc import Sequence

from league.models import Round
from league.selectors.results import Classification, ResultLine
from league.selectors.tables import Tables, tables
from rules.championship.terms import Status
from rules.messages import Day, Listed, Message, Ordinal

PODIUM = 3
_LEADER = Message("news.leader", "{driver} {points}")

CANCELLED = Message("news.cancelled", "This round is cancelled.")


def podium_of(race: Classification) -> list[ResultLine]:
    finishers = (line for line in race.lines if line.score.status is Status.FINISHED)
    return [line for line in finishers if line.score.place and line.score.place <= PODIUM]


def headline(round_: Round) -> Message:
    league = round_.season.league.name
    if not (round_.name or round_.track):
        return Message("news.round", "{league}, round {round}", league=league, round=round_.number)
    return Message(
        "news.named_round", "{league}, round {round}: {title}", league=league, round=round_.number, title=round_.title
    )


def when(round_: Round) -> Message:
    if round_.state == Round.State.CANCELLED:
        return CANCELLED
    if round_.state == Round.State.POSTPONED:
        return Message("news.postponed", "This round is postponed.")
    if round_.date is None:
        return Message("news.undated", "The date is still to be set.")
    day = Day(round_.date.isoformat(), with_weekday=True)
    if round_.time is None:
        return Message("news.on_day", "We race on {day}.", day=day)
    return Message("news.on_day_at", "We race on {day} at {time}.", day=day, time=f"{round_.time:%H:%M}")


def announcement_lines(round_: Round) -> list[Message]:
    lines = [when(round_)]
    if round_.state == Round.State.SCHEDULED:
        lines += [Message("news.note", "{note}", note=round_.note)] * bool(round_.note)
        lines.append(Message("news.are_you_coming", "Are you coming?"))
    return lines


def result_lines(round_: Round, races: Sequence[Classification]) -> list[Message]:
    """Each table's podium, then who leads the championship after the round."""
    lines = []
    for race in (each for each in races if each.lines):
        if len(races) > 1:
            lines.append(Message("news.table", "Table {table}:", table=race.race.table))
        places = [
            Message(
                "news.place", "{place} {driver}", place=Ordinal(line.score.place or 0), driver=line.result.driver.name
            )
            for line in podium_of(race)
        ]
        lines += places or [Message("news.nobody_finished", "Nobody finished.")]
    leading = leaders(tables(round_.season, round_.number))
    return [*lines, Message("news.standings", "Standings: {leaders}.", leaders=leading)]


def leaders(table: Tables) -> Listed:
    """The first three drivers, each with their points."""
    leading = table.drivers[:PODIUM]
    return Listed((_LEADER.given(driver=line.driver.name, points=line.standing.points) for line in leading), ",")


def round_lines(round_: Round, races: Sequence[Classification]) -> list[Message]:
    """The result if there is one, and else the announcement."""
    return result_lines(round_, races) if any(race.lines for race in races) else announcement_lines(round_)
