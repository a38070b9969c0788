"""The club's own table rules, which are free text."""

from hashlib import blake2s

from league.errors import ConflictError
from league.models import Season
from league.names import tidy_lines
from league.services.changes import Actor, change
from rules.messages import Message


def table_rules_version(season: Season) -> str:
    return blake2s(season.table_rules.encode(), digest_size=8).hexdigest()


def write_table_rules(season: Season, text: str, *, actor: Actor, version: str | None = None) -> None:
    """Saves a season's table rules.

    With a `version`, it refuses to replace a text that is no longer the one that was seen.
    """
    summary = Message("table_rules.written", "Wrote the table rules of {season}", season=season.name)
    with change(season, actor, summary) as log:
        season.refresh_from_db(fields=["table_rules"])
        if version not in (None, table_rules_version(season)):
            raise ConflictError(
                Message(
                    "table_rules.overtaken",
                    "Someone else has changed the table rules meanwhile. Save again to replace theirs with yours.",
                )
            )
        log.update(season, table_rules=tidy_lines(text))
