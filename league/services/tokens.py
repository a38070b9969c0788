"""API tokens and address keys. They are no part of the record, so they have no history."""

import secrets

from django.contrib.auth.models import User
from django.utils.translation import gettext

from league.models import ApiToken, League
from league.names import clean_name
from league.selectors.accounts import digest_of
from rules.errors import IllegalError
from rules.messages import Message

MAX_TOKENS = 50
TOKEN_PREFIX, KEY_PREFIX = "pw_", "pwkey_"


def issue_token(league: League, user: User, name: str, *, read_only: bool = False) -> str:
    """The secret of a new API token, which is not kept and cannot be shown again."""
    return _issue(league, user, name, TOKEN_PREFIX, read_only=read_only)


def issue_address_key(league: League, user: User, name: str) -> str:
    """The secret of a new key to the league's live tables and calendar feeds."""
    return _issue(league, user, name, KEY_PREFIX, read_only=True, is_address_key=True)


def find_token(secret: str) -> ApiToken | None:
    return _find(secret, is_address_key=False)


def find_address_key(secret: str) -> ApiToken | None:
    return _find(secret, is_address_key=True)


class EndWritingTokens:
    """A password validator that refuses nothing. Whoever knew the old password may have made a token with it.

    Django tells its validators of each new password: from a reset link, the account page, the admin or a command.
    """

    def validate(self, password: str, user: User | None = None) -> None:
        pass

    def get_help_text(self) -> str:
        return gettext("A new password ends the account's API tokens that can write.")

    def password_changed(self, password: str, user: User) -> None:
        user.api_tokens.filter(read_only=False).delete()


def _issue(league: League, user: User, name: str, prefix: str, **powers: bool) -> str:
    if league.api_tokens.filter(user=user).count() >= MAX_TOKENS:
        refusal = Message(
            "token.too_many", "You have {most} tokens and keys in this league. Revoke one first.", most=MAX_TOKENS
        )
        raise IllegalError(refusal, "name")
    secret = prefix + secrets.token_urlsafe(32)
    league.api_tokens.create(user=user, name=clean_name(name), digest=digest_of(secret), **powers)
    return secret


def _find(secret: str, *, is_address_key: bool) -> ApiToken | None:
    found = ApiToken.objects.filter(digest=digest_of(secret), is_address_key=is_address_key, user__is_active=True)
    return found.select_related("user", "league").first()
