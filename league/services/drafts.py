"""An organiser's half-entered result, kept apart from the record until it is saved."""

from collections.abc import Mapping

from django.contrib.auth.models import User

from league.models import Draft, Race


def keep_draft(race: Race, user: User, values: Mapping[str, str]) -> None:
    Draft.objects.update_or_create(race=race, user=user, defaults={"data": dict(values)})


def draft_of(race: Race, user: User) -> dict[str, str]:
    return race.drafts.filter(user=user).values_list("data", flat=True).first() or {}


def discard_draft(race: Race, user: User) -> None:
    race.drafts.filter(user=user).delete()
