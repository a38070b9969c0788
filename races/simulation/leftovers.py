"""Clearing a result leaves its spends and accidents. Those that bots made must go before bots race again."""

from collections.abc import Container

from league.models import Accident, Driver, Fact, Race
from league.services import rows
from league.services.changes import ChangeLog
from league.services.roster import is_unused
from races.models import SimulatedRace
from rules.errors import IllegalError
from rules.messages import Message


def clear_leftovers(log: ChangeLog, race: Race) -> None:
    """What an organiser entered, before that simulation or since, stays."""
    recording = SimulatedRace.objects.filter(race=race).only("pk").first()
    if recording is None:
        return
    made = _made_with(recording, log)
    for spend in race.spends.all():
        if _key(spend) in made:
            log.delete(spend)
    for spend in race.spends.order_by("number"):
        before = race.spends.filter(kind=spend.kind, driver=spend.driver_id, number__lt=spend.number)
        log.update(spend, number=before.count() + 1)
    for accident in race.accidents.all():
        # A roll that has been replaced is the same row, with a later time.
        if made.get(_key(accident), {}).get("rolled_at") == rows.plain(accident.rolled_at):
            _take_back(log, accident, made)


def _key(fact: Fact) -> tuple[str, int]:
    return fact._meta.label_lower, fact.pk


def _made_with(recording: SimulatedRace, log: ChangeLog) -> dict[tuple[str, int], rows.RowValues]:
    """The rows that the simulation created, as they were then. Only the history knows which they are."""
    for entry in log.league.changes.filter(rows__icontains=recording._meta.label_lower).iterator(chunk_size=10):
        made = {(label, pk): after for label, pk, before, after in entry.rows if before is None}
        if _key(recording) in made and entry.undoes_id is None:
            return made
    return {}


def _take_back(log: ChangeLog, accident: Accident, made: Container[tuple[str, int]]) -> None:
    """A career that goes on needs no heir. One whom the organiser named stays."""
    heir = Driver.objects.filter(replaces=accident.driver_id).first() if accident.fate else None
    if heir and _key(heir) in made:
        for entry in heir.entries.all():
            if _key(entry) in made:
                log.delete(entry)
        if not is_unused(heir):
            raise IllegalError(
                Message(
                    "accident.successor_has_raced",
                    "{successor}, who succeeded {driver}, has taken part since.",
                    driver=accident.driver.name,
                    successor=heir.name,
                )
            )
        log.delete(heir)
    log.delete(accident)
