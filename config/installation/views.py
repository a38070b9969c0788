"""The pages of the installation's owner."""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.forms import BaseForm
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from config import __version__
from config.backups import automatic, stored
from config.backups.archive import contents_now, refusing_damage
from config.backups.files import open_to_read
from config.backups.restoring import open_backup
from config.health import check_health
from config.installation import ownership
from config.installation.forms import BackupFileForm, HandOverForm, OwnPasswordForm
from config.installation.reach import reach
from config.web import MAX_REQUEST_BYTES
from league.access import View
from league.forms.refusals import posted, refusals_as_messages, refusals_on, status_of
from league.models import League
from league.views.accounts import installation_owner
from league.views.shared import actor_of, done, sent
from races.models import UNFINISHED, Job


def for_the_owner(view: Callable[..., HttpResponseBase]) -> View:
    @wraps(view)
    @never_cache
    @sensitive_post_parameters()
    @login_required
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        installation_owner(request)
        return view(request, **kwargs)

    return guarded


@for_the_owner
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    health = check_health()
    return _show(
        request,
        "overview",
        reach=reach(),
        public_leagues=League.objects.filter(is_public=True).count(),
        private_leagues=League.objects.filter(is_public=False).count(),
        health=health,
        idle_queues=[queue for queue, works in health.workers.items() if not works],
        unfinished_jobs=Job.objects.filter(state__in=UNFINISHED, parent=None).count(),
        last_backup=next(iter(stored.daily_backups()), None),
        backup_overdue=automatic.is_overdue(),
        home=settings.PITWALL_HOME,
        version=__version__,
    )


@for_the_owner
def backups(request: HttpRequest) -> HttpResponse:
    if sent(request, "back-up"):
        with refusals_as_messages(request):
            automatic.back_up_now()
            messages.success(request, gettext("The backup is made. Download it to keep a copy somewhere else."))
        return redirect("backups")
    form = BackupFileForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        with refusals_on(form):
            return redirect("restore-backup", stored.keep_upload(form.cleaned_data["file"]).name)
    listed = stored.stored_backups()
    return _show(request, "backups", form, backups=listed, folder=stored.backups_folder(), most=MAX_REQUEST_BYTES)


@for_the_owner
@require_safe
def download_backup(request: HttpRequest, name: str) -> FileResponse:
    return FileResponse(_stored(name).path.open("rb"), as_attachment=True)


@for_the_owner
def restore(request: HttpRequest, name: str) -> HttpResponse:
    owner, path = actor_of(request), _stored(name).path
    form = OwnPasswordForm(owner, posted(request))
    with refusals_as_messages(request), open_to_read(path) as file:
        backup = open_backup(file)
        with refusing_damage():
            made_at, then = datetime.fromisoformat(backup.manifest.created), backup.manifest.contents
        if form.is_valid():
            with refusals_on(form):
                ownership.restore_keeping_owners(backup)
                _sign_in_again(request, owner.get_username())
                said = gettext("The backup is restored. What was here before is in the list, should you want it back.")
                return done(request, said, "backups")
        return _show(request, "restore", form, made_at=made_at, then=then, now=contents_now())
    return redirect("backups")


@for_the_owner
def hand_over(request: HttpRequest) -> HttpResponse:
    form = HandOverForm(actor_of(request), posted(request))
    if form.is_valid():
        successor = form.cleaned_data["successor"]
        with refusals_on(form):
            ownership.hand_over(form.owner, successor, with_leagues=form.cleaned_data["with_leagues"])
            return done(request, gettext("%(name)s now owns this installation.") % {"name": successor}, "account")
    return _show(request, "hand_over", form)


def _show(request: HttpRequest, page: str, form: BaseForm | None = None, **context: object) -> HttpResponse:
    status = status_of(form) if form else None
    return render(request, f"config/installation/{page}.html", context | {"form": form}, status=status)


def _stored(name: str) -> stored.StoredBackup:
    for each in stored.stored_backups():
        if each.name == name:
            return each
    raise Http404


def _sign_in_again(request: HttpRequest, username: str) -> None:
    """A restore ends every session, and the account may have another id."""
    logout(request)
    login(request, User.objects.get(username=username), settings.AUTHENTICATION_BACKENDS[-1])
