"""Schemathesis, on the schema that the API publishes."""

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from rest_framework.throttling import UserRateThrottle
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from league.models import Access
from league.services import accidents, entries
from league.services.tokens import issue_token
from rules.championship.facts import Opening
from rules.championship.terms import Session

pytestmark = pytest.mark.slow

EXAMPLES = 12  # for each operation


@pytest.fixture
def schema(db, monkeypatch):
    monkeypatch.setitem(UserRateThrottle.THROTTLE_RATES, "user", None)
    # As Django's own test client does, or the first request would end the test's transaction.
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/", WSGIHandler())
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def with_real_ids(body, ids):
    """Random ids would stop nearly every request at validation, short of the services."""
    if isinstance(body, list):
        return [with_real_ids(each, ids) for each in body]
    if not isinstance(body, dict):
        return body
    real = {
        name: ids[name][value % len(ids[name])] for name, value in body.items() if name in ids and type(value) is int
    }
    return {name: with_real_ids(value, ids) for name, value in body.items()} | real


def test_no_request_ends_in_a_server_error_or_an_undocumented_answer(club, schema):
    entries.set_opening(club.season, club["Ada"], Opening(last_year=90), actor=None)
    club.run(1, "Ada Bo Cy", "Di")
    accidents.record_accident(club.race(1), club["Di"], Session.RACE, (1, 1), actor=None)
    headers = {"Authorization": f"Bearer {issue_token(club.league, club.member(Access.OWNER), 'fuzz')}"}
    drivers, teams = ([each.pk for each in rows.all()] for rows in (club.league.drivers, club.league.teams))
    ids = dict.fromkeys(("driver_id", "absentee_id", "stands_in_for_id", "into_id"), drivers) | {"team_id": teams}
    successes = set()

    for operation in (result.ok() for result in schema.get_all_operations()):
        cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode])

        @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
        @given(cases, st.integers(1, 2), st.sampled_from(drivers + teams))
        def exercise(case, number, id_):
            real = {"league": "club", "season": "2026", "number": number, "table": 1, "id": id_}
            case.path_parameters = {name: real.get(name, value) for name, value in (case.path_parameters or {}).items()}
            case.body = with_real_ids(case.body, ids)
            with transaction.atomic():
                response = case.call(headers=headers)
                transaction.set_rollback(True)
            case.validate_response(response, checks=[not_a_server_error, response_schema_conformance])
            if response.status_code < 300:
                successes.add(case.operation.label)

        exercise()
    assert len(successes) > len(list(schema.get_all_operations())) / 2
