"""Spends and rolls get their source, a seat its slot at every restart, and a race's end follows from its accidents."""

from datetime import datetime
from typing import Any

from django.db import migrations, models

SOURCES = [("typed", "Typed"), ("imported", "Imported"), ("simulated", "Simulated")]
SOURCED = ("league.spend", "league.accident", "league.roll")
Sources = dict[tuple[str, int], tuple[str, str | None]]
Endings = dict[int, list[str]]


def find_sources(changes: Any) -> Sources:
    """By model and id, the source of each row that a machine made, and when it was rolled. Only the history knows."""
    found: Sources = {}
    for rows in changes.filter(undoes=None).values_list("rows", flat=True).iterator(chunk_size=10):
        made = [(label, pk, after) for label, pk, before, after in rows if before is None]
        if any(label == "races.simulatedrace" for label, _, _ in made):
            source = "simulated"
        elif any(label == "league.race" and (after or {}).get("source") == "imported" for label, _, _, after in rows):
            source = "imported"
        else:
            continue
        found |= {(label, pk): (source, after.get("rolled_at")) for label, pk, after in made if label in SOURCED}
    return found


def store_sources(apps: Any, sources: Sources) -> None:
    for (label, pk), (source, rolled_at) in sources.items():
        # A roll that somebody has replaced is the same row, with a later time.
        unchanged = {"rolled_at": datetime.fromisoformat(rolled_at)} if rolled_at else {}
        apps.get_model(label).objects.filter(pk=pk, **unchanged).update(source=source)


def keep_unexplained_endings(apps: Any) -> Endings:
    """Returns the columns, by race, that say more than the accidents do, and so are kept."""
    kept = {}
    for race in apps.get_model("league.Race").objects.exclude(reported_stopped=False, reported_restarts=0):
        serious = race.accidents.filter(session="race").exclude(harm="unhurt")
        out = set(race.seats.exclude(out_order=None).values_list("driver", flat=True))
        restarts = len({driver in out for driver in serious.filter(first_lap=True).values_list("driver", flat=True)})
        left_behind = not restarts and race.seats.exclude(restart_grid=None).exists()
        if serious.filter(first_lap=False).exists():
            race.reported_stopped = False
        if race.reported_restarts <= restarts or left_behind:
            race.reported_restarts = 0
        race.save(update_fields=["reported_stopped", "reported_restarts"])
        kept[race.pk] = [name for name in ("stopped", "restarts") if getattr(race, f"reported_{name}")]
    return kept


def convert_row(
    label: str, pk: int, values: dict[str, Any], is_whole: bool, sources: Sources, endings: Endings
) -> dict[str, Any]:
    """One side of a row of the history, in the new columns."""
    values = dict(values)
    if label == "league.race":
        values |= {f"reported_{name}": values.pop(name) for name in endings.get(pk, ()) if name in values}
    elif label == "league.seat" and "restart_grid" in values:
        slot = values.pop("restart_grid")
        values["restart_slots"] = [slot] if slot else []
    elif (label, pk) in sources and (is_whole or "rolled_at" in values):
        source, rolled_at = sources[label, pk]
        values["source"] = source if values.get("rolled_at") == rolled_at else "typed"
    return values


def convert(apps: Any, schema_editor: Any) -> None:
    changes, seats = apps.get_model("league.Change").objects, apps.get_model("league.Seat").objects
    sources, endings = find_sources(changes), keep_unexplained_endings(apps)
    store_sources(apps, sources)
    for pk, slot in list(seats.exclude(restart_grid=None).values_list("pk", "restart_grid")):
        seats.filter(pk=pk).update(restart_slots=[slot])
    for entry in list(changes.values_list("pk", flat=True)):
        rows = changes.values_list("rows", flat=True).get(pk=entry)
        converted = [
            [label, pk, *(side and convert_row(label, pk, side, None in sides, sources, endings) for side in sides)]
            for label, pk, *sides in rows
        ]
        if converted != rows:
            changes.filter(pk=entry).update(rows=converted)
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()  # it alters no table while their checks are pending


class Migration(migrations.Migration):
    dependencies = [("league", "0009_address_keys")]

    operations = [
        migrations.RenameField("race", "stopped", "reported_stopped"),
        migrations.RenameField("race", "restarts", "reported_restarts"),
        migrations.AddField("seat", "restart_slots", models.JSONField(blank=True, default=list)),
        *(
            migrations.AddField(model, "source", models.CharField(choices=SOURCES, default="typed", max_length=10))
            for model in ("accident", "roll", "spend")
        ),
        migrations.RunPython(convert, migrations.RunPython.noop),
        migrations.RemoveField("seat", "restart_grid"),
    ]
