"""API tokens. They are no part of the record, so they have no history."""

import secrets

from django.contrib.auth.models import User

from league.models import ApiToken, League
from league.names import clean_name
from league.selectors.accounts import digest_of
from rules.errors import IllegalError
from rules.messages import Message

MAX_TOKENS = 50


def issue_token(league: League, user: User, name: str, *, read_only: bool = False) -> str:
    """Returns the secret, which is not kept and cannot be shown again."""
    if league.api_tokens.filter(user=user).count() >= MAX_TOKENS:
        raise IllegalError(
            Message("token.too_many", "You have {most} tokens in this league. Revoke one first.", most=MAX_TOKENS),
            "name",
        )
    secret = f"pw_{secrets.token_urlsafe(32)}"
    league.api_tokens.create(user=user, name=clean_name(name), digest=digest_of(secret), read_only=read_only)
    return secret


def find_token(secret: str) -> ApiToken | None:
    return ApiToken.objects.filter(digest=digest_of(secret), user__is_active=True).select_related("user").first()
