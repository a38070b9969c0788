"""Every operation of the API by role. One that is missing from the table fails."""

import re

import pytest
from django.db import transaction
from drf_spectacular.generators import SchemaGenerator
from rest_framework.test import APIClient

from league.models import Access
from tests.league.api.conftest import LEAGUE, client_of
from tests.support.club import Club

VISITOR, PLAYER, ORGANISER, OWNER = Access
EDITED = {"GET": VISITOR, "PATCH": ORGANISER}
LISTED = {"GET": VISITOR, "POST": ORGANISER}
READ, POSTED, DELETED = {"GET": VISITOR}, {"POST": ORGANISER}, {"DELETE": ORGANISER}

S = "seasons/{season}/"
R = S + "rounds/{number}/"
T = R + "tables/{table}/"
NEEDS = {
    "": {"GET": VISITOR, "PATCH": OWNER},
    "history/": {"GET": PLAYER},
    "history/{id}/undo/": POSTED,
    "conflicts/": READ,
    "club-link/": DELETED | {"GET": ORGANISER, "PUT": ORGANISER},
    "join-requests/": {"GET": ORGANISER},
    "join-requests/{id}/": POSTED | DELETED,
    "notices/": {"GET": ORGANISER},
    "notices/{id}/again/": POSTED,
    "discord/": dict.fromkeys(("GET", "PUT", "DELETE"), ORGANISER),
    "mail/": dict.fromkeys(("GET", "PUT", "DELETE"), PLAYER),
    "records/": READ,
    "jobs/": {"GET": PLAYER},
    "jobs/{id}/": {"GET": PLAYER},
    "jobs/{id}/cancel/": {"POST": PLAYER},
    **{
        f"{kind}/{tail}": needs
        for kind in ("teams", "drivers", "players")
        for tail, needs in {"": LISTED, "{id}/": EDITED | DELETED, "{id}/merge/": POSTED, "{id}/career/": READ}.items()
    },
    "teams/{id}/aliases/": LISTED,
    "drivers/{id}/aliases/": LISTED,
    "aliases/{id}/": DELETED,
    "seasons/": LISTED,
    "season-order/": {"PUT": ORGANISER},
    S: EDITED | DELETED,
    S + "standings/drivers/": READ,
    S + "standings/teams/": READ,
    S + "balances/": READ,
    S + "imports/": POSTED,
    S + "title-race/": READ,
    S + "forecast/": READ,
    S + "simulations/": POSTED,
    S + "exhibitions/": POSTED,
    S + "exhibitions/{id}/": READ,
    S + "live-races/": READ | {"POST": PLAYER},
    S + "live-races/{id}/": READ | {"PATCH": PLAYER},
    S + "live-races/{id}/moves/": {"POST": PLAYER},
    S + "live-races/{id}/seats/{car}/": {"PUT": PLAYER},
    S + "live-races/{id}/result/": POSTED,
    S + "tracks/": LISTED,
    S + "tracks/{id}/": READ | DELETED | {"PUT": ORGANISER},
    S + "figures/": READ | {"PUT": ORGANISER},
    T + "replay/": READ,
    S + "sheet/": READ,
    S + "results/": READ,
    S + "rules/": EDITED,
    S + "votes/": LISTED,
    S + "entries/": READ,
    S + "entries/{id}/": READ | DELETED | {"PUT": ORGANISER},
    S + "entries/{id}/successor/": POSTED,
    S + "entries/{id}/leaving/": POSTED | DELETED,
    S + "table-rules/": READ | {"PUT": ORGANISER},
    R + "questions/": READ | {"POST": PLAYER},
    R + "questions/{id}/decision/": POSTED,
    S + "openings/": LISTED,
    S + "adjustments/": LISTED,
    S + "adjustments/{id}/": DELETED,
    S + "rounds/": LISTED,
    R: EDITED | DELETED,
    R + "sheet/": READ,
    R + "share/": READ,
    R + "report/": READ | {"PUT": ORGANISER},
    R + "answers/": READ | {"POST": PLAYER},
    R + "reminder/": {"GET": ORGANISER},
    R + "overflow/": POSTED,
    R + "line-up/": POSTED,
    R + "stand-ins/": POSTED,
    R + "seating/": POSTED,
    R + "tables/": LISTED,
    T: READ | DELETED | {"PUT": ORGANISER},
    T + "grid/": LISTED | DELETED,
    T + "penalties/": POSTED,
    T + "spends/": POSTED,
    T + "spends/{id}/": DELETED,
    T + "accidents/": POSTED,
    T + "accidents/{id}/": DELETED | {"PATCH": ORGANISER},
    T + "restart/": LISTED,
    T + "seats/": POSTED,
    T + "pit-rolls/": POSTED | DELETED,
}
PREFIX = "/api/v1/leagues/{league}/"


def test_the_table_holds_every_operation():
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    offered = {path.removeprefix(PREFIX): set(map(str.upper, methods)) for path, methods in paths.items()}
    assert offered == {"/api/v1/leagues/": {"GET"}} | {path: set(needs) for path, needs in NEEDS.items()}


def status(client, method, path):
    address = LEAGUE + re.sub(r"\{\w+\}", "1", path.replace("{season}", "2026"))
    with transaction.atomic():
        response = client.generic(method, address, "{}", content_type="application/json")
        transaction.set_rollback(True)
    return response.status_code


@pytest.mark.slow
@pytest.mark.parametrize("is_public", [True, False], ids=["public", "private"])
@pytest.mark.parametrize("who", ["nobody", "neighbour", "player", "organiser", "owner"])
def test_each_role_is_let_in_or_turned_away(db, who, is_public):
    club = Club(is_public=is_public)
    held = Access[who.upper()] if who.upper() in Access.names else VISITOR
    client = APIClient() if who == "nobody" else client_of(club, held) if held else client_of(Club("other"), OWNER)
    for path, needs in NEEDS.items():
        for method, needed in needs.items():
            answer = status(client, method, path)
            if held is VISITOR and not is_public:
                assert answer == 404, (method, path)
            elif held < needed:
                assert answer == (401 if who == "nobody" else 403), (method, path)
            else:
                # An id, or a replay, may name nothing.
                assert answer in (200, 201, 202, 204, 400, 409, 415, *[404] * ("{id}" in path or "replay" in path)), (
                    method,
                    path,
                )
