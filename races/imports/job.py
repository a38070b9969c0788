"""The import as a job. Its result holds a `summary` and the whole `report`."""

from typing import Any

from races.imports.importing import Import
from races.imports.report import Report
from races.imports.request import ImportRequest
from races.jobs import Run
from rules.errors import RuleError
from rules.messages import sentences

_MOST_IN_ERROR = 50  # the report has them all


class RefusedError(RuleError):
    """The file has problems, or leaves questions open. Nothing was written."""

    def __init__(self, report: Report) -> None:
        objections = [*(each.message for each in report.problems), *(each.text for each in report.questions)]
        super().__init__(sentences([report.summary(dry_run=False), *objections[:_MOST_IN_ERROR]]))
        self.report = report


def run_import(run: Run) -> None:
    request = ImportRequest.from_data(run.job.payload)

    def result(report: Report) -> dict[str, Any]:
        return {"summary": report.summary(dry_run=request.dry_run), "report": report.to_data()}

    importing = Import(request, run.job.user, lambda percent, note: run.progress(percent, 100, note))
    report = importing.run(bytes(run.job.upload), on_saving=lambda report: run.finish(result(report)))
    is_preview = request.dry_run or report.stale
    run.keeps_upload = is_preview or not report.problems  # the page can answer questions, and send it again
    if is_preview:
        run.finish(result(report))
    elif report.blocked:
        run.checkpoint(result(report))
        raise RefusedError(report)
