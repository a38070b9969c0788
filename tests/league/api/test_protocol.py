"""Errors, ETags, rate limits, tokens and the schema."""

import io
from collections import defaultdict

import pytest
from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator
from rest_framework.throttling import UserRateThrottle

from league.models import Access, ApiToken
from tests.league.api.conftest import LEAGUE, SEASON, client_of
from tests.support.browser import assert_accessible
from tests.support.club import Club

STANDINGS = f"{SEASON}standings/drivers/"


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("get", "/api/v1/nothing/", "", 404, "not_found"),
        ("get", f"{LEAGUE}seasons/1066/", "", 404, "not_found"),
        ("put", STANDINGS, "{}", 405, "method_not_allowed"),
        ("post", f"{LEAGUE}teams/", "{", 400, "parse_error"),
        ("post", f"{LEAGUE}teams/", "[" * 100_000, 400, "parse_error"),
        ("post", f"{LEAGUE}teams/", '{"name": "A", "\\ud800": 1}', 400, "invalid"),
        ("post", f"{LEAGUE}teams/", '{"name": " red "}', 400, "refused"),
        ("post", f"{SEASON}rounds/", '{"number": 17}', 400, "refused"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_every_error_has_one_shape(api, method, path, body, status, code):
    response = api.generic(method.upper(), path, body, content_type="application/json")
    error = response.json()["error"]
    assert (response.status_code, error["code"], set(error)) == (status, code, {"code", "message", "fields"})
    assert error["message"]


def test_every_address_answers_options(club, api):
    real = {"league": "club", "season": "2026"}
    for path in SchemaGenerator().get_schema(public=True)["paths"]:
        address = path.format_map(defaultdict(lambda: 1, real))
        assert api.options(address).status_code == 200, address


def test_a_nested_error_names_its_field(club, api):
    cars = [{"driver_id": club["Ada"].pk, "place": 1}, {"driver_id": club["Bo"].pk, "plaec": 2}]
    error = api.put(f"{SEASON}rounds/1/tables/1/", {"cars": cars}).json()["error"]
    assert error["fields"] == {"cars.1.plaec": ["There is no such field."]}


def test_another_leagues_driver_cannot_be_named(club, api):
    stranger = Club("other")["Ada"]
    response = api.put(f"{SEASON}rounds/1/tables/1/", {"cars": [{"driver_id": stranger.pk, "place": 1}]})
    assert list(response.json()["error"]["fields"]) == ["cars.0.driver_id"]


@pytest.mark.parametrize("who", ["api", "visitor"])
def test_an_etag_holds_until_the_table_changes(club, who, request):
    client = request.getfixturevalue(who)
    etag = client.get(STANDINGS)["ETag"]
    assert client.get(STANDINGS, HTTP_IF_NONE_MATCH=etag).status_code == 304
    club.run(1, "Ada")
    assert client.get(STANDINGS, HTTP_IF_NONE_MATCH=etag).status_code == 200


def test_too_many_requests_are_told_when_to_return(api, monkeypatch):
    monkeypatch.setitem(UserRateThrottle.THROTTLE_RATES, "user", "2/minute")
    *allowed, refused = (api.get(STANDINGS) for _ in range(3))
    assert [each.status_code for each in (*allowed, refused)] == [200, 200, 429]
    assert (refused.json()["error"]["code"], refused["Retry-After"].isdigit()) == ("throttled", True)


def test_a_token_is_shown_once_stored_hashed_and_revocable(club, client, visitor):
    client.force_login(club.member(Access.ORGANISER))
    secret = client.post("/leagues/club/-/api/", {"name": "Bot"}).context["secret"]
    assert secret not in str(list(ApiToken.objects.values()))
    assert secret not in client.get("/leagues/club/-/api/").text

    visitor.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
    assert visitor.post(f"{LEAGUE}teams/", {"name": "Pink"}).status_code == 201
    client.post("/leagues/club/-/api/", {"revoke": ApiToken.objects.get().pk})
    assert visitor.post(f"{LEAGUE}teams/", {"name": "Plum"}).status_code == 401


def test_a_member_cannot_revoke_anothers_token(club, api, client):
    client.force_login(club.member(Access.PLAYER))
    client.post("/leagues/club/-/api/", {"revoke": ApiToken.objects.get().pk})
    assert ApiToken.objects.count() == 1


def test_a_read_only_token_cannot_write(club):
    reader = client_of(club, Access.OWNER, read_only=True)
    assert reader.get(f"{LEAGUE}history/").status_code == 200
    assert reader.post(f"{LEAGUE}teams/", {"name": "Pink"}).status_code == 403


def test_a_token_does_nothing_in_its_holders_other_league(club, api):
    other = Club("other", is_public=False)
    other.league.memberships.create(user=ApiToken.objects.get().user, role=Access.OWNER)
    assert api.get("/api/v1/leagues/other/").status_code == 404
    assert [each["slug"] for each in api.get("/api/v1/leagues/").json()["results"]] == ["club"]


def test_the_schema_validates_without_warnings():
    schema = io.StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=schema)
    assert "/api/v1/leagues/{league}/seasons/{season}/standings/drivers/" in schema.getvalue()


def test_the_docs_page_is_served_from_here(page):
    page.goto("/api/v1/docs/")
    page.get_by_text("Standings", exact=True).click()
    page.get_by_text("/standings/drivers/").wait_for()
    assert_accessible(page)
