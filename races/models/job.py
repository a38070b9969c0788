from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from league.models import League
from league.models.message_field import MessageField
from rules.messages import Message, from_json


class JobState(models.TextChoices):
    QUEUED = "queued", pgettext_lazy("a job", "Queued")
    RUNNING = "running", pgettext_lazy("a job", "Running")
    WAITING = "waiting", pgettext_lazy("a job", "Waiting")  # for its parts, which are jobs too
    DONE = "done", pgettext_lazy("a job", "Done")
    FAILED = "failed", pgettext_lazy("a job", "Failed")
    CANCELLED = "cancelled", pgettext_lazy("a job", "Cancelled")


UNFINISHED = (JobState.QUEUED, JobState.RUNNING, JobState.WAITING)


class Job(models.Model):
    """Work for a worker. The row is the truth; a broker's message only says that a queue is worth a look."""

    league = models.ForeignKey(League, models.CASCADE, null=True, blank=True, related_name="jobs")
    kind = models.CharField(max_length=40)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    parent = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="parts")
    key = models.CharField(max_length=200, blank=True, help_text="Queued jobs with the same key are one job.")
    payload = models.JSONField(default=dict, blank=True)
    upload = models.BinaryField(default=b"")

    state = models.CharField(max_length=12, choices=JobState, default=JobState.QUEUED)
    result = models.JSONField(default=dict, blank=True)
    error = MessageField(null=True, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    claim = models.UUIDField(null=True, blank=True, help_text="Only the run that holds it may record anything.")

    # While the job runs, read these four through races.jobs.heartbeat.
    percent = models.PositiveSmallIntegerField(default=0)
    note = MessageField(null=True, blank=True)
    heard_at = models.DateTimeField(default=timezone.now)
    cancel_requested = models.BooleanField(default=False)

    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = (models.Index(fields=("state", "league")),)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk} ({self.state})"

    def get_absolute_url(self) -> str:
        assert self.league, "only a command starts a job without a league, and it has no page"
        return reverse("job", args=(self.league.slug, self.pk))

    @property
    def summary(self) -> Message | None:
        """What the job did, in a sentence, once its handler has said."""
        return from_json(self.result["summary"]) if self.result.get("summary") else None

    @property
    def is_finished(self) -> bool:
        return self.state not in UNFINISHED
