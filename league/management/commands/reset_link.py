from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError

from league.management.base import PitwallCommand
from league.selectors.accounts import find_user
from league.services.accounts import first_owner_link, reset_link


class Command(PitwallCommand):
    help = "Prints a one-time link that sets a new password, for the installation's owner or for any account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="default: the installation's owner")
        parser.add_argument("--url", help="where the site is served (default: PITWALL_URL, or http://127.0.0.1:8000)")

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["username"]
        user = find_user(name) if name else User.objects.filter(is_superuser=True).order_by("pk").first()
        if name and user is None:
            raise CommandError(f"There is no account called “{name}”.")
        site = options["url"] or settings.PITWALL_URL or "http://127.0.0.1:8000"
        what = f"sets a new password for {user}" if user else "creates the installation's owner"
        self.stderr.write(f"This link works once, and {what}:", style_func=str)
        self.stdout.write(f"{site.rstrip('/')}{reset_link(user, actor=None) if user else first_owner_link()}")
