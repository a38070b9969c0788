"""A change's rows in plain words."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any, Literal, NamedTuple

from django.apps import apps
from django.db import models
from django.utils.text import Truncator

from league.access import MEMBERS_ONLY
from league.display.history_labels import QUALIFYING, SHOW_OF_HANDS, SUBJECTS, VALUES, label_for_column
from league.local_formats import local_date
from league.models import Adjustment, Attendance, Fact, Race, Round, Season, Vote
from league.reasons import SET_WITH_AN_IMPORT, reason_to_show
from league.selectors.answers import Answer
from league.selectors.edits import RESULT, RowEdit
from league.selectors.rule_changes import Difference, differences
from league.services.rows import RowValues, snapshot
from rules.championship.ruleset import RuleSet
from rules.championship.terms import Cause, Game
from rules.figure_words import figure_in_words, figure_label
from rules.messages import Listed, Message, Parameter

NEVER_SHOWN = {
    "league_id",
    "key",
    "revision",
    "stamp",
    "created_on",
    "rolled_at",
    "run_turn",
    "position",
    "logo_version",
}
NEVER_SHOWN |= {"answered_at", "spent_at"}
NEVER_SHOWN |= {"saved", "cars", "choices"}  # a recording, and an import's memory: only Pitwall can read them
_WHO = ("driver_id", "team_id", "user_id")
_WHERE = ("race_id", "round_id", "season_id")
_PARENTS = {Race: "round", Round: "season"}
_LONGEST, _MOST_LISTED = 200, 10

_NONE = Message("setting.none", "none")
_YES, _NO = Message("setting.yes", "yes"), Message("setting.no", "no")
_AS_PRINTED = Message("history.as_printed", "as printed")
_SINCE_REMOVED = Message("history.since_removed", "(since removed)")


class DescribedEdit(NamedTuple):
    kind: Literal["added", "changed", "removed"]
    subject: Message
    details: list[Difference]


class EditDescriber:
    """Words for a change's edits. Rows are named as they are today or, if they are gone, as the change saw them."""

    def __init__(self, edits: Sequence[RowEdit], *, with_logins: bool) -> None:
        self._hidden = NEVER_SHOWN if with_logins else NEVER_SHOWN | MEMBERS_ONLY
        self._seen = {(edit.label, edit.pk): edit for edit in edits if edit.label != RESULT}
        self._today: dict[tuple[str, int], models.Model] = {}

    def describe(self, edits: Sequence[RowEdit]) -> list[DescribedEdit]:
        self._fetch((edit.label, edit.pk) for edit in edits if edit.before and edit.after)
        self._fetch(
            (field.related_model._meta.label_lower, row[name])
            for edit in edits
            for row in (self._whole(edit), edit.before or {})
            for name, field in edit.fields.items()
            if isinstance(field, models.ForeignKey) and row.get(name) and name not in self._hidden
        )
        return [self._described(edit) for edit in edits]

    def _fetch(self, keys: Iterator[tuple[str, int]]) -> None:
        wanted = defaultdict(set)
        for label, pk in keys:
            wanted[label].add(pk)
        for label, ids in wanted.items():
            rows = apps.get_model(label).objects.filter(pk__in=ids)
            if rows.model in _PARENTS:
                rows = rows.select_related(_PARENTS[rows.model])
            self._today |= {(label, row.pk): row for row in rows}

    def _whole(self, edit: RowEdit) -> RowValues:
        today = self._today.get((edit.label, edit.pk))
        return (snapshot(today) if isinstance(today, Fact) else {}) | (edit.before or {}) | (edit.after or {})

    def _described(self, edit: RowEdit) -> DescribedEdit:
        row, fields = self._whole(edit), edit.fields
        who, where = (
            next((name for name in names if row.get(name) and name not in self._hidden), "") for names in (_WHO, _WHERE)
        )
        names: dict[str, Parameter] = {
            "who": self._value(fields[who], row[who]) if who else _SINCE_REMOVED,
            "where": self._value(fields[where], row[where]) if where else _SINCE_REMOVED,
            "name": row.get("name") or _SINCE_REMOVED,
            "number": row.get("number") or _SINCE_REMOVED,
        }
        model = apps.get_model(edit.label)
        subject = (SHOW_OF_HANDS if model is Vote and not who else SUBJECTS[edit.label]).given(**names)
        if edit.before is not None and edit.after is not None:
            return DescribedEdit("changed", subject, self._details(edit, self._hidden))
        in_subject = {"number"} if model is Round else {"name"} if "name" in fields else {who}
        details = self._details(edit, self._hidden | in_subject | set(_WHERE))
        return DescribedEdit("added" if edit.after else "removed", subject, details)

    def _details(self, edit: RowEdit, skipped: set[str]) -> list[Difference]:
        shown = (field for name, field in edit.fields.items() if name not in skipped)
        return [each for field in shown for each in self._differences(edit, field)]

    def _differences(self, edit: RowEdit, field: "models.Field[Any, Any]") -> Iterator[Difference]:
        before, after = ((row or {}).get(field.attname) for row in (edit.before, edit.after))
        if before == after:
            return
        if edit.before is None or edit.after is None:
            # Of a row added or removed, only what is out of the ordinary.
            value = after if edit.before is None else before
            if isinstance(field, models.JSONField) or value in ("", "0", field.get_default()):
                return
        if field.model is Season and field.name == "settings":
            yield from differences(*(RuleSet().with_settings(texts or {}) for texts in (before, after)))
        elif field.model is Season and field.name == "overrides":
            yield from _changed_figures(before or {}, after or {})
        elif field.name == "cause":
            game = self._game_of(edit)
            causes: dict[Parameter, Parameter] = {each.message: each.message_in(game) for each in Cause}
            was, now = (causes.get(said, said) for said in (self._value(field, before), self._value(field, after)))
            yield Difference(label_for_column(field), was, now)
        else:
            yield Difference(label_for_column(field), self._value(field, before), self._value(field, after))

    def _game_of(self, edit: RowEdit) -> str:
        """The game of the row's round, or Formule Dé once that round is gone."""
        round_ = self._today.get((Round._meta.label_lower, self._whole(edit).get("round_id", 0)))
        return round_.season.game if isinstance(round_, Round) else Game.FORMULE_DE

    def _value(self, field: "models.Field[Any, Any]", value: Any) -> Parameter:
        if value is None and field.model is Attendance:
            return Answer.MAYBE.message
        if value in (None, "", {}):
            return _NONE
        if isinstance(field, models.ForeignKey):
            return self._name(field.related_model, value)
        if isinstance(value, bool):
            return _YES if value else _NO
        if isinstance(value, dict | list):
            return _listed(value)
        if isinstance(typed := field.to_python(value), datetime.date | datetime.time):
            return f"{typed:%H:%M}" if isinstance(typed, datetime.time) else local_date(typed)
        if isinstance(typed, Decimal):
            return Fraction(typed)
        if field.model is Adjustment and value == SET_WITH_AN_IMPORT:
            return reason_to_show(value)
        if field.choices and value in VALUES.get(field.attname, {}):
            return VALUES[field.attname][value]
        return Truncator(str(dict(field.flatchoices).get(value, value))).chars(_LONGEST)

    def _name(self, model: type[models.Model], pk: int) -> Parameter:
        key = (model._meta.label_lower, pk)
        if today := self._today.get(key):
            return today.message if isinstance(today, Race | Round) else str(today)
        row = self._whole(self._seen[key]) if key in self._seen else {}
        if model is Race and "round_id" in row:
            return self._name(Round, row["round_id"])
        if model is Round and "number" in row:
            return Round(number=row["number"]).message
        return row.get("name") or _SINCE_REMOVED


def _changed_figures(before: dict[str, str], after: dict[str, str]) -> Iterator[Difference]:
    """The game's figures that were overridden, by label."""
    for key in sorted(before | after):
        if before.get(key) != after.get(key):
            old, new = (figure_in_words(each[key]) if key in each else _AS_PRINTED for each in (before, after))
            yield Difference(figure_label(key), old, new)


def _listed(value: object) -> Parameter:
    """The start of a stored structure on one line, such as what was typed for a timed lap."""
    if isinstance(value, dict) and value.keys() == {"void"}:
        return _listed(value["void"])
    if isinstance(value, dict):
        parts = (
            Message("history.labelled", "{label} {value}", label=QUALIFYING.get(key) or str(key), value=_listed(each))
            for key, each in value.items()
            if each
        )
        return Listed(islice(parts, _MOST_LISTED), ",")
    if isinstance(value, list):
        return Listed(map(_listed, value[:_MOST_LISTED]), ",")
    return QUALIFYING.get(str(value)) or Truncator(str(value)).chars(_LONGEST)
