"""The kinds of job, and the queue on which each waits."""

from dataclasses import dataclass, replace
from enum import StrEnum

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Queue(StrEnum):
    """A queue of work. Each has workers of its own, and a line in the health report."""

    JOBS = "jobs"
    LAB = "lab"  # so that an import never waits behind an experiment
    LIVE = "live"  # bots in online races, which wait behind nothing. Its work is no job.


@dataclass(frozen=True)
class JobKind:
    title: str | Promise
    handler: str  # the dotted path of a function of one Run, imported only where it is run
    queue: Queue = Queue.JOBS
    template: str = ""  # shows the finished job's result, under its summary
    for_members: bool = False  # any member may watch it, not only organisers and whoever started it
    keep_days: int | None = 30  # None keeps the finished job for ever
    subject: str = ""  # the dotted path of a function of the payload, whose message tells this job from others


_IMPORT = JobKind(
    pgettext_lazy("a kind of job", "Import"),
    "races.imports.job.run_import",
    template="races/imports/_link.html",
    subject="races.imports.request.subject_of",
)
KINDS: dict[str, JobKind] = {
    # one kind a line
    "import": _IMPORT,
    "import-preview": replace(_IMPORT, title=_("Import preview"), keep_days=2),
    "simulation": JobKind(
        _("Simulation"), "races.simulation.job.run_simulation", template="races/simulation/_done.html"
    ),
    "exhibition": JobKind(_("Exhibition race"), "races.simulation.job.run_exhibition"),
    "lab": JobKind(
        _("Rule lab"), "races.lab.job.run_experiment", Queue.LAB, "races/lab/_effects.html", True, keep_days=365
    ),
    "lab-chunk": JobKind(_("Rule lab races"), "races.lab.job.run_chunk", Queue.LAB),
    "publish": JobKind(
        _("Static site"), "races.publishing.job.run_publish", template="races/publishing/_done.html", keep_days=1
    ),
    "forecast": JobKind(_("Title chances"), "races.title.forecasting.run_forecast", keep_days=1),
}


def kinds_on(queue: Queue) -> list[str]:
    return [name for name, kind in KINDS.items() if kind.queue == queue]
