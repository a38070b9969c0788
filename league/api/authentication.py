from django.contrib.auth.models import User
from django.utils.translation import gettext
from rest_framework import authentication, exceptions

from league.models import ApiToken
from league.services.tokens import KEY_PREFIX, find_token


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        if key.startswith(KEY_PREFIX):
            raise exceptions.AuthenticationFailed(
                gettext("That is an address key, which opens only live tables and calendars. Make an API token.")
            )
        token = find_token(key)
        if token is None:
            raise exceptions.AuthenticationFailed(gettext("This token is unknown, or has been revoked."))
        return token.user, token
