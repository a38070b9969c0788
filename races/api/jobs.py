"""Following a job, and cancelling it."""

from typing import Any

import django_filters
from django.db.models import QuerySet
from django.urls import path, reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView, listing
from league.api.routes import LEAGUE
from league.models import Access
from league.wording import api_words
from races.jobs.results import worded
from races.jobs.selectors import progress_of, visible_jobs
from races.jobs.services import cancel_as
from races.models import Job, JobState


class JobSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    url = serializers.SerializerMethodField(help_text="Ask here until `finished` is true.")
    kind = serializers.CharField()
    state = serializers.ChoiceField(JobState.choices, help_text="A job is waiting while its parts run.")
    finished = serializers.BooleanField(source="is_finished")
    percent = serializers.SerializerMethodField()
    note = serializers.SerializerMethodField(help_text="What it is doing.")
    result = serializers.SerializerMethodField(
        help_text="Has a `summary` once the job is done. The rest depends on the kind."
    )
    error = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField()
    finished_at = serializers.DateTimeField(allow_null=True)

    def get_url(self, job: Job) -> str:
        assert job.league
        return str(self.context["request"].build_absolute_uri(reverse("api-job", args=(job.league.slug, job.pk))))

    def get_percent(self, job: Job) -> int:
        return progress_of(job).percent

    def get_note(self, job: Job) -> str:
        return api_words(progress_of(job).note or "")

    def get_result(self, job: Job) -> dict[str, Any]:
        return dict(worded(job.result, api_words))

    def get_error(self, job: Job) -> str:
        return api_words(job.error or "")


class JobFilter(django_filters.FilterSet):  # type: ignore[misc]
    kind = django_filters.CharFilter()
    state = django_filters.ChoiceFilter(choices=JobState.choices)


class _JobView(LeagueView):
    topic = "Jobs"
    serializer_class = JobSerializer
    reading = writing = Access.PLAYER
    follows_the_record = False

    def jobs(self) -> QuerySet[Job]:
        return visible_jobs(self.league, self.request.user, self.access)


class Jobs(_JobView):
    queryset = listing(Job)
    filterset_class = JobFilter

    @extend_schema(operation_id="jobs_list", responses=JobSerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        """Newest first. Organisers see them all; players see their own, and the league's experiments."""
        return self.show_page(self.jobs())


class OneJob(_JobView):
    def get(self, request: Request, **route: str) -> Response:
        return self.show(self.one_of(self.jobs()))


class Cancel(_JobView):
    @extend_schema(request=None)
    def post(self, request: Request, **route: str) -> Response:
        """A running job stops a moment later, keeping the steps that it has committed."""
        job = self.one_of(self.jobs())
        cancel_as(job, request.user, self.access)
        return self.show(self.one_of(self.jobs()))


urlpatterns = [
    path(f"{LEAGUE}jobs/", Jobs.as_view()),
    path(f"{LEAGUE}jobs/<int:id>/", OneJob.as_view(), name="api-job"),
    path(f"{LEAGUE}jobs/<int:id>/cancel/", Cancel.as_view()),
]
