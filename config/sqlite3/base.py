import sqlite3
from contextlib import closing

from django.db.backends.sqlite3 import base, features


def _most_parameters() -> int:
    with closing(sqlite3.connect(":memory:")) as database:
        return database.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)


class DatabaseFeatures(features.DatabaseFeatures):
    # Django 5.2 assumes the 999 of old, which would split a result into one INSERT for each 60 cars.
    max_query_params = _most_parameters()


class DatabaseWrapper(base.DatabaseWrapper):
    features_class = DatabaseFeatures
