"""What a loaded league must satisfy. Anyone who may start a league may load a file, and may have written it by hand.

Each check raises one of the errors that `refusing_damage` turns into a refusal.
"""

import json
from collections.abc import Mapping
from typing import Any

from django.db.models import Field, JSONField, Model

from config.backups.archive import DamageError, stored_fields
from config.transfer.contents import fact_model
from league.models import Change, League, Logo
from league.names import clean_slug
from league.selectors.careers import season_tables
from league.selectors.conflicts import conflicts
from league.services import rows
from league.services.leagues import time_zones
from league.services.logos import redraw_stored
from races.models import Exhibition, SimulatedRace
from races.tracks.selectors import figures_of
from rules.championship.terms import Game
from rules.engine.saved import loads
from rules.errors import RuleError
from rules.games import engine_for
from rules.messages import Message


def check_row(model: type[Model], row: Mapping[str, Any]) -> None:
    for field in stored_fields(model).values():
        if not field.is_relation and row[field.attname] is not None:
            _check_value(field, row[field.attname])
    if model is Change:
        _check_history(row)


def check_league(league: League) -> None:
    """Refuses a league whose rules, circuits or replays its pages could not read, and redraws its logo."""
    if league.time_zone not in {"UTC", *time_zones()}:
        raise DamageError(Message("damage.time_zone", "the time zone is unknown"))
    if league.changes.filter(revision__gt=league.revision).exists():
        raise DamageError(Message("damage.history_ahead", "the history is ahead of the league"))
    try:
        for season in league.seasons.all():
            if clean_slug(season.slug) != season.slug:
                raise DamageError(Message("damage.season_address", "a season's address has capitals"))
            figures_of(season)
        for circuit in league.circuits.all():
            engine_for(Game(circuit.game)).draw(circuit.text)
        for recordings in (
            SimulatedRace.objects.filter(race__round__season__league=league),
            Exhibition.objects.filter(season__league=league),
        ):
            for saved, cars in recordings.values_list("saved", "cars").iterator(chunk_size=20):
                if len(loads(saved).setup.entrants) != len(cars):
                    raise DamageError(Message("damage.replay", "a replay has the wrong number of cars"))
        for logo in Logo.objects.filter(league=league):
            redraw_stored(logo)
        season_tables(league)
        conflicts(league)
    except RuleError as refusal:
        raise DamageError(refusal.message) from refusal


def _check_value(field: "Field[Any, Any]", value: Any) -> None:
    if isinstance(value, Message):
        value = str(value)
    elif isinstance(field, JSONField):
        if field.has_default() and type(value) is not type(field.get_default()):
            raise DamageError(Message("damage.wrong_kind", "{column} is of the wrong kind", column=str(field)))
        value = json.dumps(value, ensure_ascii=False, allow_nan=False)
    else:
        field.run_validators(value)
        if field.choices and value != "" and value not in dict(field.flatchoices):
            raise DamageError(Message("damage.no_choice", "{column} is none of its choices", column=str(field)))
    if isinstance(value, str) and b"\0" in value.encode():  # `encode` refuses half a character
        raise DamageError(Message("damage.null", "{column} holds a null character", column=str(field)))


def _check_history(change: Mapping[str, Any]) -> None:
    """Undo checks the values that it writes, but takes the history's word for what may be undone."""
    for label, _, before, after in change["rows"]:
        model = fact_model(label)
        if (change["undoable"] and not model.undoable) or before is after is None:
            raise DamageError(
                Message("damage.impossible_change", "the history has an impossible change to {table}", table=label)
            )
        for row in (before, after):
            rows.restore(model, row or {})
