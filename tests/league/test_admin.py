import pytest
from django.contrib import admin
from django.urls import reverse

from league.models import Access, Change, Membership, Player, Result, Round
from tests.support.club import Club

MODELS = [model for model in admin.site._registry if model._meta.app_label == "league"]


@pytest.mark.parametrize("model", MODELS)
def test_the_admin_lists_the_record_and_adds_nothing(club, admin_client, model):
    club.run(1, "Ada")
    route = f"admin:league_{model._meta.model_name}"
    assert admin_client.get(reverse(f"{route}_changelist")).status_code == 200
    assert admin_client.post(reverse(f"{route}_add")).status_code == 403


def test_the_admin_cannot_change_or_delete_a_result(club, admin_client):
    club.run(1, "Ada")
    pk = Result.objects.get().pk
    assert admin_client.get(reverse("admin:league_result_change", args=[pk])).status_code == 200
    for action in ("change", "delete"):
        assert admin_client.post(reverse(f"admin:league_result_{action}", args=[pk]), {"place": 2}).status_code == 403
    assert club.points()["Ada"] == 10


@pytest.mark.slow
@pytest.mark.parametrize("is_public", [False, True])
def test_the_installations_owner_sees_no_more_of_anothers_league_than_the_site_shows(admin_client, is_public):
    club = Club(is_public=is_public)
    club.run(1, "Ada")
    club.member(Access.OWNER)
    for model in MODELS:
        shown = is_public and model not in (Change, Membership)
        route = f"admin:league_{model._meta.model_name}"
        listed = admin_client.get(reverse(f"{route}_changelist")).context["cl"].result_count
        assert listed == (model.objects.count() if shown else 0), model
        for row in model.objects.all()[:1]:
            for page in ("change", "history"):
                assert (admin_client.get(reverse(f"{route}_{page}", args=[row.pk])).status_code == 200) == shown


def test_the_admin_hides_what_only_members_see_of_a_public_league(admin_client):
    club = Club()
    login = club.member(Access.OWNER, "secret-login")
    player = Player.objects.create(league=club.league, name="Pat", key="pat", user=login)
    Round.objects.update(venue="9 Secret Street")
    for row in (Round.objects.first(), player):
        route = f"admin:league_{row._meta.model_name}"
        for page in (reverse(f"{route}_changelist"), reverse(f"{route}_change", args=[row.pk])):
            response = admin_client.get(page)
            assert (response.status_code, "secret" in response.text.lower()) == (200, False)
    assert admin_client.get(reverse("admin:league_round_changelist"), {"venue__startswith": "9"}).status_code == 400
