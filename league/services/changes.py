"""The one way to write to the record: under the league's lock, in one transaction, with one history entry."""

import sys
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError, OperationalError, models, transaction

from league.errors import ConflictError
from league.models import Change, Fact, League, Season
from league.services import rows
from league.signals import change_closing, league_changed
from league.stamps import Writes, open_writes
from rules.errors import IllegalError, RuleError
from rules.messages import Message

Actor = User | None  # None is the command line
F = TypeVar("F", bound=Fact)
_open_log: ContextVar["ChangeLog | None"] = ContextVar("open_log", default=None)
_NO_LONGER_FITS = Message(
    "change.no_longer_fits", "That no longer fits the league's record, which has changed. Look again."
)
_DATABASE_BUSY = Message(
    "change.database_busy", "Nothing was saved: a large import has the database. Try again in a minute."
)


class ChangeLog:
    """Writes rows and remembers each one's before and after."""

    def __init__(self, league: League, actor: Actor, summary: Message | None, season: Season | None) -> None:
        self.league, self.actor, self.summary, self.season = league, actor, summary, season
        self.rows: list[list[Any]] = []
        self.writes = Writes(league.pk)
        self.undoable = True
        self.undoes: Change | None = None
        self.entry: Change | None = None  # set when the outermost block ends, if anything changed

    @property
    def actor_name(self) -> str:
        return self.actor.get_username() if self.actor else ""

    def create(self, fact: F) -> F:
        return self.create_all([fact])[0]

    def create_all(self, facts: Sequence[F]) -> list[F]:
        """All of one model."""
        if not facts:
            return []
        model = type(facts[0])
        for fact in facts:
            self._check(fact, rows.columns(model))
        created = model.objects.bulk_create(facts, batch_size=2000)
        for fact in created:
            self.note(fact, None, rows.snapshot(fact))
        return created

    def update(self, fact: F, **values: object) -> F:
        """Writes these fields only, so an instance read before the lock cannot bring back old values."""
        model = type(fact)
        stored = model.objects.get(pk=fact.pk)
        for name, value in values.items():
            setattr(fact, name, value)
        names = [name for name, field in rows.columns(model).items() if name in values or field.name in values]
        self._check(fact, names)
        changed = [name for name in names if getattr(fact, name) != getattr(stored, name)]
        if changed:
            model.objects.filter(pk=fact.pk).update(**{name: getattr(fact, name) for name in changed})
            before, after = ({name: rows.plain(getattr(each, name)) for name in changed} for each in (stored, fact))
            self.note(fact, before, after)
        return fact

    def delete(self, fact: Fact) -> None:
        self.delete_all(type(fact).objects.filter(pk=fact.pk))

    def delete_all(self, queryset: models.QuerySet[F]) -> None:
        """Deletes the rows with all that hangs on them, so that an undo brings that back too."""
        model = queryset.model
        for batch in rows.batches(list(queryset.order_by("pk"))):
            ids = [fact.pk for fact in batch]
            for link in rows.dependents(model):
                if link.cascades:
                    self.delete_all(link.pointing_at(ids))
                else:
                    for child in link.pointing_at(ids):
                        self.update(child, **{link.name: None})
            for fact in batch:
                self.note(fact, rows.snapshot(fact), None)
            model.objects.filter(pk__in=ids).delete()

    def note(self, fact: Fact, before: rows.RowValues | None, after: rows.RowValues | None) -> None:
        self.rows.append([sys.intern(fact._meta.label_lower), fact.pk, before, after])
        self.writes.add(fact, before)
        self.undoable &= fact.undoable

    def wrote_to(self, *kinds: type[Fact]) -> bool:
        """Whether the change has so far added, changed or removed a row of any of these models."""
        labels = {kind._meta.label_lower for kind in kinds}
        return any(row[0] in labels for row in self.rows)

    def _check(self, fact: Fact, names: Iterable[str]) -> None:
        rows.validate(fact, names)
        for link in rows.foreign_keys(type(fact)):
            related = getattr(fact, link.name) if link.is_cached(fact) else None
            if getattr(related, "league_id", self.league.pk) != self.league.pk:
                raise IllegalError(
                    Message("change.other_league", "{name} belongs to another league.", name=str(related))
                )

    def _close(self, revision: int) -> None:
        stamp = uuid.uuid4()
        League.objects.filter(pk=self.league.pk).update(revision=revision, stamp=stamp)
        self.writes.touched_seasons().update(stamp=stamp)
        self.league.revision, self.league.stamp = revision, stamp
        self.entry = Change.objects.create(
            league=self.league,
            season=self.season and Season.objects.filter(pk=self.season.pk).first(),
            actor=self.actor,
            actor_name=self.actor_name,
            revision=revision,
            summary=self.summary,
            rows=self.rows,
            undoable=self.undoable,
            undoes=self.undoes,
        )
        # Robust, because the write is done by then: a listener's failure must not make it look refused.
        transaction.on_commit(partial(league_changed.send_robust, Change, change=self.entry))


@contextmanager
def change(scope: League | Season, actor: Actor, summary: Message | None = None) -> Iterator[ChangeLog]:
    """Opens a change, or joins the one that is open: several services can make one entry, undone as one step.

    A season given as `scope` is read again under the lock. The first `summary` given is kept.
    A change that writes nothing leaves no trace.
    """
    league, season = (scope.league, scope) if isinstance(scope, Season) else (scope, None)
    outer = _open_log.get()
    if outer is not None and outer.league.pk != league.pk:
        raise RuntimeError("A change covers one league.")
    log = outer or ChangeLog(league, actor, summary, season)
    log.summary = log.summary or summary
    token, writes_token, written = _open_log.set(log), open_writes.set(log.writes), len(log.rows)
    try:
        with transaction.atomic():
            if outer is None:
                # SQLite ignores this, and has no need of it: its transactions begin as the only writer.
                revision = League.objects.select_for_update(no_key=True).get(pk=league.pk).revision
            if season is not None:
                season.refresh_from_db(fields=["game", "settings", "overrides", "closed", "calendar_complete"])
                log.season = log.season or season
            yield log
            if outer is None and log.rows:
                change_closing.send(ChangeLog, log=log)
                log._close(revision + 1)
    except BaseException as error:
        del log.rows[written:]
        if isinstance(error, RuleError) and log.season:
            error.season = error.season or (season or log.season).pk
        if isinstance(error, IntegrityError | ObjectDoesNotExist):
            raise ConflictError(_NO_LONGER_FITS) from error
        if isinstance(error, OperationalError) and "database is locked" in str(error):
            raise ConflictError(_DATABASE_BUSY) from error
        raise
    finally:
        _open_log.reset(token)
        open_writes.reset(writes_token)
