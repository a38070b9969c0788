"""Which job runs next. Leagues take turns, so that none waits behind another's long list."""

from django.db.models import Count, F, Max, Min, Q

from races.jobs.kinds import Queue, kinds_on
from races.models import Job, JobState


def next_job(queue: Queue) -> int | None:
    """The id of the oldest queued job of the league that has the fewest running, and then has waited longest."""
    jobs, queued = Job.objects.filter(kind__in=kinds_on(queue)), Q(state=JobState.QUEUED)
    waiting = jobs.filter(Q(league__in=jobs.filter(queued).values("league")) | Q(league=None))
    turns = waiting.values("league").annotate(
        oldest=Min("pk", filter=queued),
        running=Count("pk", filter=Q(state=JobState.RUNNING)),
        last_turn=Max("heard_at", filter=~queued),
    )
    in_order = turns.filter(oldest__isnull=False).order_by("running", F("last_turn").asc(nulls_first=True), "oldest")
    return next((turn["oldest"] for turn in in_order[:1]), None)
