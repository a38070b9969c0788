"""What a workbook calls its sheets, its columns and the stored values in its cells, for a person.

A header's English text is its key, so that an English workbook is the one that programs know.
"""

from collections.abc import Iterable, Mapping

from rules.championship.accidents import Harm
from rules.championship.notation import Switch
from rules.championship.settings import SETTINGS
from rules.championship.terms import Cause, OptionalRule, Role, Session, Skill, Status, Term, VoteKind
from rules.messages import Message

Labels = Mapping[str, Message]


def _by_text(*messages: Message) -> Labels:
    return {message.text: message for message in messages}


def _of(terms: Iterable[Term]) -> Labels:
    return {term.value: term.message for term in terms}


SHEETS = _by_text(
    Message("workbook.sheet.drivers", "Drivers"),
    Message("workbook.sheet.teams", "Teams"),
    Message("workbook.sheet.race_by_race", "Race by race"),
    Message("workbook.sheet.results", "Results"),
    Message("workbook.sheet.balances", "Balances"),
    Message("workbook.sheet.accidents", "Accidents"),
    Message("workbook.sheet.calendar", "Calendar"),
    Message("workbook.sheet.field", "Field"),
    Message("workbook.sheet.cancelled_results", "Cancelled results"),
    Message("workbook.sheet.adjustments", "Adjustments"),
    Message("workbook.sheet.spends", "Spends"),
    Message("workbook.sheet.votes", "Votes"),
    Message("workbook.sheet.dice", "Dice"),
    Message("workbook.sheet.opening", "Opening"),
    Message("workbook.sheet.races", "Races"),
    Message("workbook.sheet.colours", "Colours"),
    Message("workbook.sheet.game_figures", "Game figures"),
    Message("workbook.sheet.rules", "Rules"),
    Message("workbook.sheet.season", "Season"),
)

COLUMNS = _by_text(
    Message("workbook.column.adjustment", "adjustment"),
    Message("workbook.column.after_round", "after_round"),
    Message("workbook.column.ayes", "ayes"),
    Message("workbook.column.cause", "cause"),
    Message("workbook.column.circuit", "circuit"),
    Message("workbook.column.classified", "classified"),
    Message("workbook.column.colour", "colour"),
    Message("workbook.column.date", "date"),
    Message("workbook.column.driver", "driver"),
    Message("workbook.column.electorate", "electorate"),
    Message("workbook.column.fate", "fate"),
    Message("workbook.column.figure", "figure"),
    Message("workbook.column.first_lap", "first_lap"),
    Message("workbook.column.first_roll", "first_roll"),
    Message("workbook.column.grid", "grid"),
    Message("workbook.column.gross", "gross"),
    Message("workbook.column.harm", "harm"),
    Message("workbook.column.in_hand", "in_hand"),
    Message("workbook.column.injured", "injured"),
    Message("workbook.column.joins_after", "joins_after"),
    Message("workbook.column.key", "key"),
    Message("workbook.column.kind", "kind"),
    Message("workbook.column.laps", "laps"),
    Message("workbook.column.last_rank", "last_rank"),
    Message("workbook.column.last_year", "last_year"),
    Message("workbook.column.leaves_after", "leaves_after"),
    Message("workbook.column.meaning", "meaning"),
    Message("workbook.column.name", "name"),
    Message("workbook.column.note", "note"),
    Message("workbook.column.out_order", "out_order"),
    Message("workbook.column.owed", "owed"),
    Message("workbook.column.own_team", "own_team"),
    Message("workbook.column.penalty_reason", "penalty_reason"),
    Message("workbook.column.place_penalty", "place_penalty"),
    Message("workbook.column.planned", "planned"),
    Message("workbook.column.player", "player"),
    Message("workbook.column.points", "points"),
    Message("workbook.column.position", "position"),
    Message("workbook.column.race", "race"),
    Message("workbook.column.ranked", "ranked"),
    Message("workbook.column.reason", "reason"),
    Message("workbook.column.replaces", "replaces"),
    Message("workbook.column.restarts", "restarts"),
    Message("workbook.column.role", "role"),
    Message("workbook.column.round", "round"),
    Message("workbook.column.rule", "rule"),
    Message("workbook.column.run_after", "run_after"),
    Message("workbook.column.run_turn", "run_turn"),
    Message("workbook.column.second_roll", "second_roll"),
    Message("workbook.column.session", "session"),
    Message("workbook.column.setting", "setting"),
    Message("workbook.column.skill", "skill"),
    Message("workbook.column.source", "source"),
    Message("workbook.column.stands_in_for", "stands_in_for"),
    Message("workbook.column.starts", "starts"),
    Message("workbook.column.state", "state"),
    Message("workbook.column.status", "status"),
    Message("workbook.column.stopped", "stopped"),
    Message("workbook.column.table", "table"),
    Message("workbook.column.team", "team"),
    Message("workbook.column.time", "time"),
    Message("workbook.column.to_next", "to_next"),
    Message("workbook.column.total", "total"),
    Message("workbook.column.two_years_ago", "two_years_ago"),
    Message("workbook.column.typed", "typed"),
    Message("workbook.column.unused", "unused"),
    Message("workbook.column.value", "value"),
    Message("workbook.column.wins", "wins"),
)

# The rows of the Season sheet.
ABOUT = _by_text(
    Message("workbook.about.league", "league"),
    Message("workbook.about.public", "public"),
    Message("workbook.about.time_zone", "time_zone"),
    Message("workbook.about.language", "language"),
    Message("workbook.about.season", "season"),
    Message("workbook.about.game", "game"),
    Message("workbook.about.closed", "closed"),
    Message("workbook.about.calendar_complete", "calendar_complete"),
)

# Each set of labels, by a name that translated workbooks store. Most are named for their column.
TOPICS: Mapping[str, Labels] = {
    "sheet": SHEETS,
    "column": COLUMNS,
    "key": ABOUT,
    "switch": _by_text(Message("workbook.value.yes", "yes"), Message("workbook.value.no", "no")),
    "kind": _by_text(Message("workbook.value.driver", "driver"), Message("workbook.value.team", "team")),
    "position": {status.code: status.abbreviation for status in Status if status.code},
    "status": _of(Status),
    "cause": _of(Cause),
    "role": _of(Role),
    "skill": _of(Skill),
    "session": _of(Session),
    "harm": _of(Harm),
    "rule": _of(OptionalRule),
    "vote": _of(VoteKind),
    "fate": _by_text(Message("workbook.fate.died", "died"), Message("workbook.fate.retired", "retired")),
    "state": _by_text(
        Message("workbook.state.scheduled", "scheduled"),
        Message("workbook.state.postponed", "postponed"),
        Message("workbook.state.cancelled", "cancelled"),
    ),
    "source": _by_text(
        Message("workbook.source.typed", "typed"),
        Message("workbook.source.imported", "imported"),
        Message("workbook.source.simulated", "simulated"),
        Message("workbook.source.online", "online"),
    ),
}


def topics_of(game: str) -> Mapping[str, Labels]:
    """The labels in that game's words."""
    return {**TOPICS, "cause": {cause.value: cause.message_in(game) for cause in Cause}}


GRID_SHEET, BESIDE_THE_RACES = "Race by race", ("position", "driver", "team", "total")
# Sheets of names with their values, and the column of the names.
NAMED_BY = {"Season": "key", "Rules": "setting"}
_SWITCHES = {
    *("ranked", "planned", "stopped", "first_lap", "typed", "injured", "public", "closed", "calendar_complete"),
    "spent",
    *(key for key, setting in SETTINGS.items() if isinstance(setting.notation, Switch)),
}


def topic_of(sheet: str, column: str, row_name: str = "") -> str:
    """Which labels a cell takes. With none it is left as it is, like a name or a setting's notation."""
    if sheet in NAMED_BY and column == "value":
        return "switch" if row_name in _SWITCHES else ""
    if sheet == GRID_SHEET and column not in BESIDE_THE_RACES:
        return "position"
    if (sheet, column) == ("Votes", "kind"):
        return "vote"
    return "switch" if column in _SWITCHES else column if column in TOPICS else ""


def label_for(topic: str, key: str) -> Message | str:
    return TOPICS.get(topic, {}).get(key, key)


def round_label(number: int) -> Message:
    return Message("workbook.round", "R{number}", number=number)
