"""What goes with a league, found from the models, and where its rows hold ids.

Every `Fact` goes unless it is named here. tests/config/transfer/test_contents.py fails for a model or a column that
this file does not account for.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from django.apps import apps
from django.db.models import Field, ForeignKey, Model

from config.backups.archive import DamageError, printable
from league.models import Driver, Fact, League, Team
from rules.messages import Message

Row = dict[str, Any]
NewId = Callable[[type[Model], int], int]

# Accounts and their secrets belong to an installation. Drafts and jobs are passing, and a forecast is made again.
LEFT_BEHIND = {
    "league.apitoken",
    "league.clublink",
    "league.draft",
    "league.founder",
    "league.joinrequest",
    "league.link",
    "league.membership",
    "races.forecast",
    "races.job",
    "races.liverace",  # one that counted has left its result and its replay on the record
    "races.liveseat",
    "races.livestep",
    "races.delivery",
    "races.mailsubscription",
    "races.notice",
    "races.noticesettings",
}
CARRIED_BESIDE_FACTS = {"league.change", "league.logo", "races.exhibition"}

# Columns that get their default again: cache keys and secrets, which two leagues must never share.
RENEWED = {"league.league.stamp", "league.season.stamp"}
# Columns that look like such, and go as they are. The address is chosen when the league is loaded.
KEPT = {"league.league.slug"}

JSON_WITHOUT_IDS = {
    "league.change.summary",
    "league.season.overrides",
    "league.season.settings",
    "league.seat.qualifying",
    "league.seat.restart_slots",
    "races.importmemory.choices",
    "races.roundbaseline.cars",
    "races.roundbaseline.heading",
    "races.seasonbaseline.statements",
}


def _cars(cars: list[list[Any]], new_id: NewId) -> list[list[Any]]:
    return [[driver and new_id(Driver, driver), team and new_id(Team, team)] for driver, team in cars]


def _history(steps: list[list[Any]], new_id: NewId) -> list[list[Any]]:
    renumbered_steps = []
    for label, pk, before, after in steps:
        model = fact_model(label)
        rows = [None if row is None else renumbered(model, row, new_id) for row in (before, after)]
        renumbered_steps.append([label, new_id(model, pk), *rows])
    return renumbered_steps


JSON_WITH_IDS: dict[str, Callable[[Any, NewId], Any]] = {
    "league.change.rows": _history,
    "races.exhibition.cars": _cars,
    "races.simulatedrace.cars": _cars,
}


@cache
def carried_models() -> list[type[Model]]:
    return [
        model
        for model in apps.get_models()
        if model._meta.label_lower in CARRIED_BESIDE_FACTS
        or (issubclass(model, Fact) and model._meta.label_lower not in LEFT_BEHIND)
    ]


def fact_model(label: str) -> type[Fact]:
    """The model that a step of the history names. Undo writes to it, so it must be part of a league's record."""
    model = apps.get_model(label)
    if not issubclass(model, Fact) or label != model._meta.label_lower:
        raise DamageError(Message("damage.history_names", "the history names {table}", table=printable(label)))
    return model


def league_lookup(model: type[Model]) -> str:
    """The shortest way from a row to its league's id, by links that are never empty."""
    ways = [(model, "")]
    for reached, prefix in ways:
        if reached is League:
            return f"{prefix}pk"
        links = [each for each in reached._meta.concrete_fields if isinstance(each, ForeignKey) and not each.null]
        ways += [(each.related_model, f"{prefix}{each.name}__") for each in links if each.related_model is not reached]
    raise LookupError(f"{model._meta.label} belongs to no league")


def renumbered(model: type[Model], row: Mapping[str, Any], new_id: NewId) -> Row:
    """Some or all of a row's columns, with each id replaced, and each link to what is left behind emptied."""
    rewriters = _rewriters(model)
    return {
        name: rewriters[name](value, new_id) if name in rewriters and value is not None else value
        for name, value in row.items()
    }


def renewed(model: type[Model], row: Mapping[str, Any]) -> Row:
    return {**row, **{field.attname: field.get_default() for field in _renewed_fields(model)}}


def column_label(field: "Field[Any, Any]") -> str:
    return f"{field.model._meta.label_lower}.{field.name}"


@cache
def _renewed_fields(model: type[Model]) -> "list[Field[Any, Any]]":
    return [field for field in model._meta.concrete_fields if column_label(field) in RENEWED]


@cache
def _rewriters(model: type[Model]) -> dict[str, Callable[[Any, NewId], Any]]:
    def id_of(owner: type[Model]) -> Callable[[Any, NewId], Any]:
        return lambda value, new_id: new_id(owner, value)

    rewriters = {}
    for field in model._meta.concrete_fields:
        if isinstance(field, ForeignKey) and field.related_model in carried_models():
            rewriters[field.attname] = id_of(field.related_model)
        elif isinstance(field, ForeignKey) or column_label(field) in RENEWED:
            rewriters[field.attname] = lambda value, new_id: None
        elif field.primary_key:
            rewriters[field.attname] = id_of(model)
        elif column_label(field) in JSON_WITH_IDS:
            rewriters[field.attname] = JSON_WITH_IDS[column_label(field)]
    return rewriters
