"""Handing the installation to someone else, and keeping it through a restore."""

from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction

from config.backups.restoring import Backup, restore_backup
from league.errors import ConflictError
from league.models import Access, League
from league.selectors.accounts import find_user
from league.services.leagues import check_has_password, set_role
from rules.errors import IllegalError
from rules.messages import Message


@transaction.atomic
def hand_over(owner: User, successor: User, *, with_leagues: bool) -> None:
    """The owner keeps an ordinary account. `with_leagues` makes the successor an owner of the owner's leagues too."""
    if successor == owner:
        raise IllegalError(Message("hand_over.to_oneself", "That is your own account."), "successor")
    check_has_password(successor, "successor")
    if not User.objects.filter(pk=owner.pk, is_superuser=True).update(is_superuser=False, is_staff=False):
        raise ConflictError(Message("hand_over.already", "The installation has just been handed over."))
    if not User.objects.filter(pk=successor.pk, is_active=True).update(is_superuser=True, is_staff=True):
        raise IllegalError(Message("hand_over.inactive", "That account can no longer sign in."), "successor")
    if with_leagues:
        for league in League.objects.filter(memberships__user=owner, memberships__role=Access.OWNER):
            set_role(league, successor, Access.OWNER, actor=owner)


def restore_keeping_owners(backup: Backup) -> Path | None:
    """Today's owners stay the owners, with today's passwords. Or a backup from before a handover would undo it."""
    passwords = dict(User.objects.filter(is_superuser=True, is_active=True).values_list("username", "password"))

    def keep_owners() -> None:
        User.objects.update(is_superuser=False, is_staff=False)
        for username, password in passwords.items():
            owner = find_user(username) or User()
            if owner.pk and owner.password != password:  # what the new password ended must not come back
                owner.api_tokens.filter(read_only=False).delete()
                owner.resets.all().delete()
            owner.username, owner.password = username, password
            owner.is_superuser = owner.is_staff = owner.is_active = True
            owner.save()

    return restore_backup(backup, then=keep_owners)
