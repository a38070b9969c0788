"""The import as a job. Its result holds a `summary` and the whole `report`."""

from itertools import islice
from typing import Any

from races.imports.importing import Import, Order
from races.imports.report import Report
from races.jobs import Run
from rules.errors import RuleError

_MOST_IN_ERROR = 50  # the report has them all


class RefusedError(RuleError):
    """The file has problems, or leaves questions open. Nothing was written."""

    def __init__(self, report: Report) -> None:
        super().__init__("\n".join([report.summary(dry_run=False), *islice(report.objections(), _MOST_IN_ERROR)]))
        self.report = report


def run_import(run: Run) -> None:
    order = Order.from_data(run.job.payload)

    def result(report: Report) -> dict[str, Any]:
        return {"summary": report.summary(dry_run=order.dry_run), "report": report.to_data()}

    importing = Import(order, run.job.user, lambda percent, note: run.progress(percent, 100, note))
    report = importing.run(bytes(run.job.upload), on_saving=lambda report: run.finish(result(report)))
    run.keeps_upload = order.dry_run or not report.problems  # the page can answer questions, and send it again
    if order.dry_run:
        run.finish(result(report))
    elif report.blocked:
        run.checkpoint(result(report))
        raise RefusedError(report)
