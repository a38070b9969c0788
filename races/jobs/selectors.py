"""What a job looks like from outside, and to whom."""

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Count, Q, QuerySet

from league.models import Access, League
from races.jobs.heartbeat import Progress, heartbeat_of
from races.jobs.kinds import KINDS
from races.models import Job, JobState
from rules.messages import Plural


def progress_of(job: Job) -> Progress:
    if job.state == JobState.RUNNING:
        return heartbeat_of(job).progress()
    if job.state == JobState.WAITING:
        parts = job.parts.aggregate(all=Count("pk"), done=Count("pk", filter=Q(state=JobState.DONE)))
        note = Plural(
            "job.parts_done",
            "{done} of {count} part done",
            "{done} of {count} parts done",
            count=parts["all"],
            done=parts["done"],
        )
        return Progress(100 * parts["done"] // max(parts["all"], 1), note)
    return Progress(job.percent, job.note)


def visible_jobs(league: League, user: User | AnonymousUser, access: Access) -> QuerySet[Job]:
    """Newest first. Organisers see them all; players see their own, and the kinds that are for members."""
    jobs = league.jobs.filter(parent=None).defer("upload").select_related("user").order_by("-pk")
    if access >= Access.ORGANISER:
        return jobs
    if access == Access.VISITOR:
        return jobs.none()
    return jobs.filter(Q(user=user) | Q(kind__in=[name for name, kind in KINDS.items() if kind.for_members]))


def can_cancel(job: Job, user: User | AnonymousUser, access: Access) -> bool:
    return access >= Access.ORGANISER or (access == Access.PLAYER and job.user_id == user.pk)
