"""What a change did to each row, read from the rows that the history stored."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.apps import apps
from django.db import models

from league.models import Fact
from league.services.rows import RowValues, columns

RESULT = "league.result"  # nothing points at one, and an import can hold 100,000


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


def net_effect(rows: Sequence[Sequence[Any]]) -> list[RowEdit]:
    """One edit for each row. A corrected result is stored as one deleted and one made, but reads as one edited."""
    edits: dict[tuple[object, ...], RowEdit] = {}
    for label, pk, before, after in rows:
        whole = label == RESULT and not (before and after) and (before or after)
        key = (label, whole["race_id"], whole["driver_id"]) if whole else (label, pk)
        if first := edits.get(key):
            before = None if first.before is None else (before or {}) | first.before
            after = None if after is None else (first.after or {}) | after
        edits[key] = RowEdit(label, pk, before, after)
    return [edit for edit in edits.values() if edit.before != edit.after and edit.is_shown]
