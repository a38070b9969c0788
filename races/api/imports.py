"""Starting an import."""

from typing import Any

from django.urls import path
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView
from league.api.routes import SEASON
from races.api.jobs import JobSerializer
from races.imports.reading.choices import Choices
from races.imports.reading.loading import check_size
from races.imports.request import ImportRequest
from races.imports.services import start_import


class ImportSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(required=False, help_text="CSV, TSV, xlsx, xls or ods, up to 10 MB.")
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="In place of a file.")
    dry_run = serializers.BooleanField(default=False, help_text="Only report what would change.")
    choices = serializers.JSONField(
        required=False,
        help_text="An object with any of the command's options: `round` (a number); `sheet`, `encoding`, `separator`, "
        "`cells`, `dates` (text); `columns`, `lines`, `statuses`, `drivers`, `teams`, `settings`, `answers` (objects "
        "of "
        "text); `overwrite` (true lets the file win wherever it conflicts with the record); "
        "`no_players` (true gives new drivers no player of their own name).",
    )

    def validate_choices(self, value: object) -> object:
        if not isinstance(value, dict):
            raise serializers.ValidationError(gettext("Give an object."))
        return value

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("text" in attrs):
            raise serializers.ValidationError({"file": gettext("Give a file or text, and not both.")})
        return attrs


class Imports(LeagueView):
    topic = "Jobs"
    serializer_class = ImportSerializer
    parser_classes = (parsers.MultiPartParser, parsers.JSONParser)
    follows_the_record = False

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, league=kwargs["league"])  # the season need not be there yet

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, **route: str) -> Response:
        """The season is made if it is missing. The job's result holds a `report`, with every problem and question."""
        body = self.read()
        file = body.get("file")
        check_size(file.size if file else 0)
        choices = Choices.from_data(body.get("choices", {}))
        wanted = ImportRequest(self.league.slug, route["season"], file.name if file else "", choices, body["dry_run"])
        data = file.read() if file else body["text"].encode("utf-8-sig")
        job = start_import(self.league, wanted, data, user=self.actor)
        return self.show(job, JobSerializer, 202)


urlpatterns = [path(f"{SEASON}imports/", Imports.as_view())]
