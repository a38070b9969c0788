"""The organiser's report of a round."""

import hashlib

from league.errors import ConflictError
from league.models import Round
from league.names import tidy_lines
from league.services.changes import Actor, change
from rules.messages import Message


def report_version(round_: Round) -> str:
    return hashlib.blake2s(round_.report.encode(), digest_size=8).hexdigest()


def write_report(round_: Round, text: str, *, actor: Actor, version: str | None = None) -> None:
    """Saves a round's report.

    With a `version`, it refuses to replace a report that is no longer the one that was seen.
    """
    summary = Message("history.report", "Wrote the report of round {round}", round=round_.number)
    with change(round_.season, actor, summary) as log:
        round_.refresh_from_db(fields=["report"])
        if version not in (None, report_version(round_)):
            raise ConflictError(
                Message(
                    "report.overtaken",
                    "Someone else has changed the report meanwhile. Save again to replace theirs with yours.",
                )
            )
        log.update(round_, report=tidy_lines(text))
