"""Queries whose SQL is built once. For the standings, building a query takes several times as long as running it.

Decorate a function that returns a queryset. It is called with stand-in values, so it must use its arguments, which
are ids or slugs, only as whole values in filters.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, DateField, Model, QuerySet, TimeField
from django.db.models.base import ModelState
from django.db.models.expressions import Col
from django.db.models.sql.compiler import SQLCompiler

M = TypeVar("M", bound=Model)
Argument = int | str
Rows = QuerySet[Any, Any]
_Build = Callable[..., Rows]

_FIRST_STAND_IN = 2_000_000_000
_READ_BY_THE_DRIVER = (BooleanField, DateField, TimeField)  # such a column needs no conversion, on either database


@dataclass(frozen=True)
class _Statement:
    compiler: SQLCompiler
    sql: str
    parameters: dict[str, Any]
    arguments: dict[str, int]  # the parameters that hold a stand-in, and the argument that each takes
    converters: dict[int, Any]

    def rows(self, arguments: Sequence[Argument]) -> Iterable[Sequence[Any]]:
        values = self.parameters | {name: arguments[index] for name, index in self.arguments.items()}
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self.sql, values)
            rows = cursor.fetchall()
        return self.compiler.apply_converters(rows, self.converters) if self.converters else rows


@lru_cache(maxsize=256)
def _statement(build: _Build, types: tuple[type[Argument], ...]) -> _Statement:
    positions = {kind(_FIRST_STAND_IN + index): index for index, kind in enumerate(types)}
    compiler = build(*positions).query.get_compiler(DEFAULT_DB_ALIAS)
    sql, parameters = compiler.as_sql()
    converters = {
        index: (convert, column)
        for index, (convert, column) in compiler.get_converters([column for column, *_ in compiler.select]).items()
        if not (isinstance(column, Col) and type(column.output_field) in _READ_BY_THE_DRIVER)
    }
    # By name, since Django searches the whole statement for unnamed parameters each time that SQLite runs it.
    named = {f"p{index}": value for index, value in enumerate(parameters)}
    sql = sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in named)
    arguments = {name: positions[value] for name, value in named.items() if value in positions}
    return _Statement(compiler, sql, named, arguments, converters)


def prepared_rows(build: _Build) -> Callable[..., Iterable[Sequence[Any]]]:
    """For a `values_list`. With no arguments, as with an empty `__in`, there are no rows."""

    def run(*arguments: Argument) -> Iterable[Sequence[Any]]:
        return _statement(build, tuple(map(type, arguments))).rows(arguments) if arguments else ()

    return run


def prepared_models(model: type[M]) -> Callable[[Callable[..., QuerySet[M]]], Callable[..., list[M]]]:
    """For whole rows of one model, with no `select_related`."""

    def decorate(build: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
        rows, names = prepared_rows(build), [field.attname for field in model._meta.concrete_fields]

        def run(*arguments: Argument) -> list[M]:
            return [_instance(model, names, row) for row in rows(*arguments)]

        return run

    return decorate


def _instance(model: type[M], names: list[str], row: Sequence[Any]) -> M:
    """Filled in as unpickling does it. `from_db` sends two signals and sets each field through its descriptor."""
    instance, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    instance.__dict__.update(zip(names, row, strict=True), _state=state)
    return instance
