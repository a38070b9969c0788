"""The leagues that the web benchmark serves."""

from random import Random

from django.apps import apps
from django.db.models import Model

from league.models import Fact, League, Season
from league.services.calendar import table_of
from league.services.changes import change
from league.services.planning import lay_out_calendar
from league.services.results import Finish, record_result
from league.services.samples import enter_sample_field
from league.services.seasons import next_season
from rules.championship.terms import Status

_RETIREMENTS = 2


def play_season(league: League, year: int) -> Season:
    """Sixteen races of ten cars, in seeded random orders."""
    shuffler = Random(year)
    with change(league, None):
        season = next_season(league, str(year), actor=None)
        if not season.entries.exists():
            enter_sample_field(season, actor=None)
        lay_out_calendar(season, 16, actor=None)
        entries = list(season.entries.select_related("driver", "team").order_by("pk"))
        for round_ in season.rounds.order_by("number"):
            shuffler.shuffle(entries)
            running, retired = entries[:-_RETIREMENTS], entries[-_RETIREMENTS:]
            finishes = [Finish(each.driver, each.team, place=place) for place, each in enumerate(running, 1)]
            finishes += [Finish(each.driver, each.team, Status.RETIRED) for each in retired]
            record_result(table_of(round_, actor=None), finishes, actor=None)
    return season


def multiply_league(database_url: str, leagues: int) -> None:
    """Copies a PostgreSQL database's only league, row for row, until there are this many."""
    import psycopg

    models = [model for model in apps.get_app_config("league").get_models() if issubclass(model, Fact)]
    with psycopg.connect(database_url) as database:
        for model in models:
            database.execute(_copy_statement(model, models), [leagues - 1])
        database.commit()
        database.autocommit = True
        database.execute("VACUUM ANALYZE")


def _copy_statement(model: type[Model], copied: list[type[Fact]]) -> str:
    values = {}
    for field in model._meta.local_concrete_fields:
        values[f'"{field.column}"'] = f'"{field.column}"'
        if field.primary_key or field.related_model in copied:
            values[f'"{field.column}"'] += " + copy * 1000000::bigint"
        elif model is League and field.name == "slug":
            values['"slug"'] += " || '-' || copy"
    table = model._meta.db_table
    return (
        f"INSERT INTO {table} ({', '.join(values)}) "
        f"SELECT {', '.join(values.values())} FROM {table}, generate_series(1, %s) copy ORDER BY copy"
    )
