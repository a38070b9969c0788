from league.models import Season
from races.models import Job
from rules.championship.terms import OptionalRule

_LISTED = 20


def experiments_of(season: Season) -> list[tuple[Job, OptionalRule]]:
    """Newest first, each with the rule that it tries."""
    jobs = season.league.jobs.filter(kind="lab", payload__season=season.pk).select_related("league", "user")
    return [(job, OptionalRule(job.payload["rule"])) for job in jobs.defer("upload").order_by("-pk")[:_LISTED]]
