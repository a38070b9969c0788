import pytest

from league.models import Access
from tests.league.api.conftest import LEAGUE, client_of

SEASON = f"{LEAGUE}seasons/2026/"


@pytest.mark.parametrize(
    ("method", "path", "field", "many"),
    [
        ("put", "rounds/1/tables/1/", "cars", [{"driver_id": 1, "place": 1}] * 20_000),
        ("patch", "rules/", "settings", {f"setting_{number}": "1" for number in range(20_000)}),
    ],
    ids=["list", "object"],
)
def test_too_many_items_are_refused_before_any_is_looked_at(
    club, django_assert_max_num_queries, method, path, field, many
):
    api = client_of(club, Access.ORGANISER)
    with django_assert_max_num_queries(10):
        error = getattr(api, method)(SEASON + path, {field: many}).json()["error"]
    assert (error["code"], list(error["fields"])) == ("invalid", [field])
