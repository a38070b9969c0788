"""A change's rows in plain words."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.apps import apps
from django.db import models
from django.utils.dateformat import format as format_date
from django.utils.text import Truncator, capfirst

from league.models import Fact, Race, Round, Season
from league.selectors.rule_changes import Difference, differences
from league.services.rows import RowValues, columns, snapshot
from rules.championship.ruleset import RuleSet

_LOGINS = {"user_id", "rolled_by"}
_PLUMBING = {"league_id", "key", "revision", "stamp", "created_on", "rolled_at", "run_turn", "position"}
_WHO = ("driver_id", "team_id", "user_id")
_WHERE = ("race_id", "round_id", "season_id")
_NOUNS = {
    "league.seat": "Place in the line-up",
    "league.opening": "Opening figures",
    "league.spend": "Spent point",
    "league.roll": "Die roll",
    "league.alias": "Other spelling",
}
_LABELS = {
    "slug": "Address",
    "is_public": "Public",
    "user_id": "Login",
    "skill": "Bot skill",
    "ayes": "In favour",
    "electorate": "Drivers with a vote",
    "out_order": "Order of dropping out",
    "typed": "Rolled at the table",
    "source": "Result",
    "run_after": "Run after round",
    "last_rank": "Place last year",
}
_RESULT = "league.result"  # nothing points at one, and an import can hold 100,000
_LONGEST = 200


class RowEdit(NamedTuple):
    """One row's before and after. An edit holds only the columns that it changed."""

    label: str
    pk: int
    before: RowValues | None
    after: RowValues | None

    @property
    def fields(self) -> dict[str, "models.Field[Any, Any]"]:
        model: type[Fact] = apps.get_model(self.label)
        return columns(model)

    @property
    def is_shown(self) -> bool:
        model: type[Fact] = apps.get_model(self.label)
        return model.shown_in_history


class DescribedEdit(NamedTuple):
    verb: str
    subject: str
    details: list[Difference]


def net_effect(rows: Sequence[Sequence[Any]]) -> list[RowEdit]:
    """One step a row. A corrected result is stored as one deleted and one made, but reads as one edited."""
    steps: dict[tuple[object, ...], RowEdit] = {}
    for label, pk, before, after in rows:
        whole = label == _RESULT and not (before and after) and (before or after)
        key = (label, whole["race_id"], whole["driver_id"]) if whole else (label, pk)
        if first := steps.get(key):
            before = None if first.before is None else (before or {}) | first.before
            after = None if after is None else (first.after or {}) | after
        steps[key] = RowEdit(label, pk, before, after)
    return [step for step in steps.values() if step.before != step.after and step.is_shown]


class Describer:
    """Names rows as they are today or, where they are gone, as the change saw them."""

    def __init__(self, steps: Sequence[RowEdit], *, with_logins: bool) -> None:
        self._hidden = _PLUMBING if with_logins else _PLUMBING | _LOGINS
        self._seen = {(step.label, step.pk): step for step in steps if step.label != _RESULT}
        self._today: dict[tuple[str, int], models.Model] = {}

    def lines(self, steps: Sequence[RowEdit]) -> list[DescribedEdit]:
        self._fetch((step.label, step.pk) for step in steps if step.before and step.after)
        self._fetch(
            (field.related_model._meta.label_lower, row[name])
            for step in steps
            for row in (self._whole(step), step.before or {})
            for name, field in step.fields.items()
            if isinstance(field, models.ForeignKey) and row.get(name) and name not in self._hidden
        )
        return [self._line(step) for step in steps]

    def _fetch(self, keys: Iterator[tuple[str, int]]) -> None:
        wanted = defaultdict(set)
        for label, pk in keys:
            wanted[label].add(pk)
        for label, ids in wanted.items():
            rows = apps.get_model(label).objects.filter(pk__in=ids)
            self._today |= {
                (label, row.pk): row for row in (rows.select_related("round") if rows.model is Race else rows)
            }

    def _whole(self, step: RowEdit) -> RowValues:
        today = self._today.get((step.label, step.pk))
        return (snapshot(today) if isinstance(today, Fact) else {}) | (step.before or {}) | (step.after or {})

    def _line(self, step: RowEdit) -> DescribedEdit:
        model, row = apps.get_model(step.label), self._whole(step)
        fields, noun = step.fields, _NOUNS.get(step.label, capfirst(model._meta.verbose_name))
        who, where = (
            next((name for name in names if row.get(name) and name not in self._hidden), "") for names in (_WHO, _WHERE)
        )
        if model is Round:
            subject, said = f"Round {row.get('number', '')}", {"number"}
        elif "name" in fields:
            subject, said = f"{noun} {row.get('name', 'since removed')}", {"name"}
        else:
            subject, said = f"{noun} of {self._words(fields[who], row[who])}" if who else noun, {who}
        if where:
            subject += f", {self._words(fields[where], row[where])}"
        edited = step.before is not None and step.after is not None
        skipped = self._hidden if edited else self._hidden | said | set(_WHERE)
        details = [each for name in fields if name not in skipped for each in self._details(step, fields[name])]
        return DescribedEdit("Changed" if edited else "Added" if step.after else "Removed", subject, details)

    def _details(self, step: RowEdit, field: "models.Field[Any, Any]") -> Iterator[Difference]:
        before, after = ((row or {}).get(field.attname) for row in (step.before, step.after))
        if before == after:
            return
        if step.before is None or step.after is None:
            # Of a row added or removed, only what is out of the ordinary.
            value = after if step.before is None else before
            if isinstance(field, models.JSONField) or value in ("", "0", field.get_default()):
                return
        if field.model is Season and field.name == "settings":
            yield from differences(*(RuleSet().with_settings(texts or {}) for texts in (before, after)))
        elif field.model is Season and field.name == "overrides":
            old, new = before or {}, after or {}
            changed = (key for key in sorted(old | new) if old.get(key) != new.get(key))
            yield from (Difference(key, old.get(key, "as printed"), new.get(key, "as printed")) for key in changed)
        else:
            label = _LABELS.get(field.attname, capfirst(str(field.verbose_name)))
            yield Difference(label, self._words(field, before), self._words(field, after))

    def _words(self, field: "models.Field[Any, Any]", value: Any) -> str:
        if value in (None, "", {}):
            return "none"
        if isinstance(field, models.ForeignKey):
            return self._name(field.related_model, value)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, dict | list):
            return _listed(value)
        if isinstance(typed := field.to_python(value), datetime.date | datetime.time):
            return format_date(typed, "H:i" if isinstance(typed, datetime.time) else "j M Y")
        return Truncator(str(dict(field.flatchoices).get(value, value))).chars(_LONGEST)

    def _name(self, model: type[models.Model], pk: int) -> str:
        key = (model._meta.label_lower, pk)
        if key in self._today:
            return str(self._today[key])
        row = self._whole(self._seen[key]) if key in self._seen else {}
        if model is Race and "round_id" in row:
            return self._name(Round, row["round_id"])
        if model is Round and "number" in row:
            return f"Round {row['number']}"
        return str(row.get("name") or f"a {model._meta.verbose_name} since removed")


def _listed(value: object) -> str:
    """Such as what was typed for a timed lap."""
    if isinstance(value, dict):
        value = [f"{key.replace('_', ' ')} {_listed(each)}" for key, each in value.items() if each]
    return Truncator(", ".join(map(_listed, value)) if isinstance(value, list) else str(value)).chars(_LONGEST)
