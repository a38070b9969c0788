"""What the history calls each kind of row, each column and each stored value."""

from typing import Any

from django.conf import settings
from django.db.models import Field

from league.models import Access, Accident, Question, Race, Round
from rules.championship.accidents import Harm
from rules.championship.terms import Cause, Game, OptionalRule, PointKind, Role, Session, Skill, Status, Term, VoteKind
from rules.messages import Message, verbatim

# By model. `who` is the row's driver, team or login, and `where` its race, round or season.
SUBJECTS = {
    "league.league": Message("row.league", "League {name}"),
    "league.membership": Message("row.membership", "Membership of {who}"),
    "league.player": Message("row.player", "Player {name}"),
    "league.team": Message("row.team", "Team {name}"),
    "league.driver": Message("row.driver", "Driver {name}"),
    "league.alias": Message("row.alias", "Other spelling {name}"),
    "league.circuit": Message("row.circuit", "Circuit {name}"),
    "league.season": Message("row.season", "Season {name}"),
    "league.entry": Message("row.entry", "Entry of {who}, {where}"),
    "league.opening": Message("row.opening", "Opening figures of {who}, {where}"),
    "league.round": Message("row.round", "Round {number}, {where}"),
    "league.adjustment": Message("row.adjustment", "Adjustment for {who}, {where}"),
    "league.vote": Message("row.vote", "Vote of {who}, {where}"),
    "league.race": Message("row.race", "Race, {where}"),
    "league.attendance": Message("row.attendance", "Attendance of {who}, {where}"),
    "league.seat": Message("row.seat", "Place in the line-up of {who}, {where}"),
    "league.result": Message("row.result", "Result of {who}, {where}"),
    "league.spend": Message("row.spend", "Spent point of {who}, {where}"),
    "league.accident": Message("row.accident", "Accident of {who}, {where}"),
    "league.roll": Message("row.roll", "Die roll of {who}, {where}"),
    "races.importmemory": Message("row.importmemory", "Choices remembered for imports"),
    "races.simulatedrace": Message("row.simulatedrace", "Recording of the simulated race, {where}"),
}
SHOW_OF_HANDS = Message("row.show_of_hands", "Vote of the table, {where}")

COLUMNS = {
    "after_round_id": Message("column.after_round", "After round"),
    "ayes": Message("column.ayes", "In favour"),
    "calendar_complete": Message("column.calendar_complete", "Calendar complete"),
    "cause": Message("column.cause", "Cause"),
    "circuit": Message("column.circuit", "Circuit"),
    "closed": Message("column.closed", "Closed"),
    "colour": Message("column.colour", "Colour"),
    "coming": Message("column.coming", "Coming"),
    "date": Message("column.date", "Date"),
    "decision": Message("column.decision", "Decision"),
    "disqualified": Message("column.disqualified", "Disqualified"),
    "driver_id": Message("column.driver", "Driver"),
    "electorate": Message("column.electorate", "Drivers with a vote"),
    "ended_career_id": Message("column.ended_career", "Career that ended"),
    "fate": Message("column.fate", "Fate"),
    "first_lap": Message("column.first_lap", "On the first lap"),
    "first_roll": Message("column.first_roll", "First roll"),
    "game": Message("column.game", "Game"),
    "grid": Message("column.grid", "Grid"),
    "harm": Message("column.harm", "Harm"),
    "host": Message("column.host", "Host"),
    "injured": Message("column.injured", "Injured"),
    "is_public": Message("column.is_public", "Public"),
    "joins_after": Message("column.joins_after", "Takes the seat after round"),
    "kind": Message("column.kind", "Kind"),
    "language": Message("column.language", "Language"),
    "laps": Message("column.laps", "Laps"),
    "last_rank": Message("column.last_rank", "Place last year"),
    "last_year": Message("column.last_year", "Last year"),
    "leaves_after": Message("column.leaves_after", "Leaves after round"),
    "name": Message("column.name", "Name"),
    "note": Message("column.note", "Note"),
    "number": Message("column.number", "Number"),
    "opened_as_next": Message("column.opened_as_next", "Opened as the next season"),
    "out_order": Message("column.out_order", "Order of dropping out"),
    "overrides": Message("column.overrides", "The game’s figures"),
    "owed": Message("column.owed", "Owed"),
    "own_team_id": Message("column.own_team", "Own team"),
    "penalty_reason": Message("column.penalty_reason", "Reason for the penalty"),
    "place": Message("column.place", "Place"),
    "places_dropped": Message("column.places_dropped", "Places dropped"),
    "planned": Message("column.planned", "Planned"),
    "player_id": Message("column.player", "Player"),
    "points": Message("column.points", "Points"),
    "qualifying": Message("column.qualifying", "Qualifying"),
    "race_id": Message("column.race", "Race"),
    "raced_on": Message("column.raced_on", "Raced on"),
    "ranked": Message("column.ranked", "Ranked"),
    "reason": Message("column.reason", "Reason"),
    "replaces_id": Message("column.replaces", "Takes the seat of"),
    "reported_restarts": Message("column.restarts", "Restarts"),
    "reported_stopped": Message("column.stopped", "Stopped"),
    "restart_slots": Message("column.restart_slots", "Slot at each restart"),
    "role": Message("column.role", "Role"),
    "rolled_by": Message("column.rolled_by", "Rolled by"),
    "round_id": Message("column.round", "Round"),
    "rule": Message("column.rule", "Rule"),
    "run_after": Message("column.run_after", "Run after round"),
    "season_id": Message("column.season", "Season"),
    "second_roll": Message("column.second_roll", "Second roll"),
    "seed": Message("column.seed", "Seed"),
    "session": Message("column.session", "Session"),
    "settings": Message("column.settings", "House rules"),
    "skill": Message("column.skill", "Bot skill"),
    "slug": Message("column.slug", "Address"),
    "source": Message("column.source", "Source"),
    "spent": Message("column.spent", "Spent"),
    "stands_in_for_id": Message("column.stands_in_for", "Stands in for"),
    "state": Message("column.state", "State"),
    "status": Message("column.status", "Outcome"),
    "table": Message("column.table", "Table"),
    "table_rules": Message("column.table_rules", "Table rules"),
    "team_id": Message("column.team", "Team"),
    "text": Message("column.text", "Layout"),
    "time": Message("column.time", "Time"),
    "time_zone": Message("column.time_zone", "Time zone"),
    "track": Message("column.track", "Circuit or board"),
    "two_years_ago": Message("column.two_years_ago", "Two years ago"),
    "typed": Message("column.typed", "Rolled at the table"),
    "user_id": Message("column.user", "Login"),
    "value": Message("column.value", "Roll"),
    "report": Message("column.report", "Report"),
    "venue": Message("column.venue", "Venue"),
    "waiting_list": Message("column.waiting_list", "Waiting list"),
}


def label_for_column(field: "Field[Any, Any]") -> Message | str:
    """What a column is called. One that nobody types or reads has only its name."""
    if field.model is Question and field.name == "text":
        return Message("column.question", "Question")
    return COLUMNS.get("name" if field.name == "key" else field.attname, field.name)  # a key is made from the name


# The parts of `Seat.qualifying`.
QUALIFYING = {
    "score": Message("timed_lap.score", "score"),
    "slot": Message("timed_lap.slot", "slot"),
    "void": Message("timed_lap.void", "void"),
    "crashed": Message("timed_lap.crashed", "accident"),
    "laps": Message("timed_lap.laps", "laps"),
    "moves": Message("timed_lap.moves", "moves"),
    "gravel": Message("timed_lap.gravel", "gravel"),
    "skids": Message("timed_lap.skids", "skids"),
    "brakes": Message("timed_lap.brakes", "brakes"),
    "sixth": Message("timed_lap.sixth", "6th gear"),
    "fifth": Message("timed_lap.fifth", "5th gear"),
}


def _terms(terms: type[Term]) -> dict[object, Message]:
    return {term.value: term.message for term in terms}


# By column, and then by the value stored in it.
VALUES: dict[str, dict[object, Message]] = {
    "cause": _terms(Cause),
    "game": _terms(Game),
    "harm": _terms(Harm),
    "kind": _terms(PointKind) | _terms(VoteKind),
    "language": {code: verbatim(name) for code, name in settings.LANGUAGES},  # each in its own words
    "rule": _terms(OptionalRule),
    "session": _terms(Session),
    "skill": _terms(Skill),
    "status": _terms(Status),
    "role": _terms(Role)
    | {
        Access.PLAYER: Message("access.player", "Player"),
        Access.ORGANISER: Message("access.organiser", "Organiser"),
        Access.OWNER: Message("access.owner", "Owner"),
    },
    "fate": {
        Accident.Fate.DIED: Message("fate.died", "Died"),
        Accident.Fate.RETIRED: Message("fate.retired", "Retired"),
    },
    "source": {
        Race.Source.TYPED: Message("source.typed", "Typed"),
        Race.Source.IMPORTED: Message("source.imported", "Imported"),
        Race.Source.SIMULATED: Message("source.simulated", "Simulated"),
        Race.Source.ONLINE: Message("source.online", "Raced online"),
    },
    "state": {
        Round.State.SCHEDULED: Message("round_state.scheduled", "Scheduled"),
        Round.State.POSTPONED: Message("round_state.postponed", "Postponed"),
        Round.State.CANCELLED: Message("round_state.cancelled", "Cancelled"),
    },
}
