"""Undoing a change: its rows put back, last first, as a change of its own."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from django.apps import apps
from django.db import IntegrityError, connection, transaction
from django.db.models import Exists, OuterRef, Q

from league.errors import ConflictError
from league.models import Change, Fact, Race, Roll, Round, Season, Spend
from league.selectors.loose_ends import loose_ends
from league.services import rows
from league.services.changes import Actor, ChangeLog, change
from league.services.checks import check_season
from rules.errors import IllegalError
from rules.messages import Message

_Step = Sequence[Any]  # model, id, before, after


def undo(entry: Change, *, actor: Actor) -> Change | None:
    """Refuses, changing nothing, if a later change has touched the same rows. An undo can be undone."""
    first, undoing = entry, True
    while first.undoes:
        first, undoing = first.undoes, not undoing
    summary = Message("history.redo", "Redo: {change}", change=first.summary)
    if undoing:
        summary = Message("history.undo", "Undo: {change}", change=first.summary)
    with change(entry.league, actor, summary) as log:
        entry.refresh_from_db()
        if not entry.undoable:
            raise IllegalError(
                Message(
                    "undo.not_undoable",
                    "A change to the league's own settings or members cannot be undone. Change it back.",
                )
            )
        if entry.undone:
            raise ConflictError(Message("undo.already_undone", "That change has already been undone."))
        log.season, log.undoes = entry.season, entry
        built_upon = _later_changes_stand(entry)
        loose = loose_ends(entry.league) if built_upon else set()
        try:
            with transaction.atomic():
                _reverse(log, entry.rows[::-1])
                _check_whole(entry)
                _check_counts(entry)
                if not log.rows or (built_upon and loose_ends(entry.league) - loose):
                    raise _OvertakenError
        except (IntegrityError, _OvertakenError):
            raise ConflictError(_overtaken(entry)) from None
        touched = entry.league.seasons.all() if entry.season is None else Season.objects.filter(pk=entry.season.pk)
        for season in touched:
            check_season(season)
        _mark(entry)
    return log.entry


class _OvertakenError(Exception):
    pass


def _later_changes_stand(entry: Change) -> bool:
    """False if undoing the entry only brings back the record as it once was."""
    later = entry.league.changes.filter(revision__gt=entry.revision, undone=False)
    return later.filter(Q(undoes=None) | Q(undoes__revision__lt=entry.revision)).exists()


def _reverse(log: ChangeLog, steps: Sequence[_Step]) -> None:
    spared = []
    for (label, was_created, was_deleted), group in groupby(steps, lambda s: (s[0], s[2] is None, s[3] is None)):
        model: type[Fact] = apps.get_model(label)
        if was_created:
            spared.append((model, _remove(log, model, list(group))))
        elif was_deleted:
            _bring_back(log, model, list(group))
        else:
            for _, pk, before, after in group:
                fact = model.objects.filter(pk=pk).first()
                if fact is None or not _holds(fact, after):
                    raise _OvertakenError
                log.update(fact, **rows.restore(model, before))
    # What needed them may have gone with a later step.
    for model, kept in spared:
        _remove(log, model, kept)


def _check_whole(entry: Change) -> None:
    """No row has come back to a parent that is gone, and no race is left with part of a later result."""
    connection.check_constraints(list({apps.get_model(label)._meta.db_table for label, *_ in entry.rows}))
    races = Race.objects.filter(round__season__league=entry.league)
    if (races.filter(source="", results__isnull=False) | races.exclude(source="").filter(results=None)).exists():
        raise _OvertakenError


def _check_counts(entry: Change) -> None:
    """No second spend or roll is left without its first."""
    counted: list[tuple[type[Fact], tuple[str, ...]]] = [
        (Spend, ("driver", "kind")),
        (Roll, ("driver",)),
        (Roll, ("team",)),
    ]
    for model, columns in counted:
        same = {name: OuterRef(name) for name in ("race", *columns)} | {"number": OuterRef("number") - 1}
        later = {"race__round__season__league": entry.league, "number__gt": 1, f"{columns[0]}__isnull": False}
        if model.objects.filter(~Exists(model.objects.filter(**same)), **later).exists():
            raise _OvertakenError


def _remove(log: ChangeLog, model: type[Fact], steps: list[_Step]) -> list[_Step]:
    """Returns the steps whose rows are still needed."""
    kept = []
    for batch in rows.batches(steps):
        present = model.objects.in_bulk([pk for _, pk, _, _ in batch])
        in_use = _in_use(model, list(present))
        doomed = []
        for step in batch:
            _, pk, _, after = step
            fact = present.get(pk)
            untouched = fact is not None and _holds(fact, dict.fromkeys(_nullable(model)) | after)
            if fact and untouched and pk not in in_use and not fact.is_needed():
                doomed.append(pk)
            elif model.outlives_undo:
                kept.append(step)
            else:
                raise _OvertakenError
        log.delete_all(model.objects.filter(pk__in=doomed))
    return kept


def _bring_back(log: ChangeLog, model: type[Fact], steps: list[_Step]) -> None:
    empty = dict.fromkeys(_nullable(model))
    log.create_all([model(**empty | rows.restore(model, before) | {"pk": pk}) for _, pk, before, _ in steps])


def _nullable(model: type[Fact]) -> Iterator[str]:
    return (name for name, field in rows.columns(model).items() if field.null)


def _holds(fact: Fact, row: rows.RowValues) -> bool:
    return all(getattr(fact, name) == value for name, value in rows.restore(type(fact), row).items())


def _in_use(model: type[Fact], ids: list[int]) -> set[int]:
    """Those that another fact points at. A round's own first table counts only once something is recorded on it."""
    used: set[int] = set()
    for link in rows.dependents(model):
        children = link.pointing_at(ids)
        if model is Round and link.model is Race:
            blank = list(Race.objects.filter(round__in=ids, table=1).values_list("pk", flat=True))
            children = children.exclude(pk__in=set(blank) - _in_use(Race, blank))
        used.update(children.values_list(link.name, flat=True).distinct())
    return used


def _overtaken(entry: Change) -> Message:
    touched = {(label, pk) for label, pk, _, _ in entry.rows}
    for later in entry.league.changes.filter(revision__gt=entry.revision, undone=False).iterator(chunk_size=20):
        if later.undoes_id is None and any((label, pk) in touched for label, pk, _, _ in later.rows):
            return Message(
                "undo.touched_since",
                "A later change touched the same thing. Undo that one first: “{change}”.",
                change=later.summary,
            )
    return Message("undo.built_upon", "A later change rests on this one. Undo that one first.")


def _mark(entry: Change) -> None:
    """Undoing an undo puts the change before it back in force, and so on down the chain."""
    link: Change | None = entry
    undone = True
    while link is not None:
        Change.objects.filter(pk=link.pk).update(undone=undone)
        link.undone = undone
        link, undone = link.undoes, not undone
