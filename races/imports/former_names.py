"""The names that drivers and teams had before they were renamed, which a club's sheet may go on using."""

from django.db.models import TextField
from django.db.models.functions import Cast

from league.models import Driver, League, Team


def former_names(league: League, model: type[Driver] | type[Team]) -> dict[str, str]:
    """Today's name by the key of each earlier one. They come from the history, so they reach back to its start."""
    label = model._meta.label_lower
    # An edit's row is [model, id, {before}, {after}], where an added row has null for its before.
    renames = league.changes.annotate(text=Cast("rows", TextField())).filter(text__regex=rf'"{label}", \d+, \{{')
    owners = {
        before["key"]: pk
        for rows in renames.order_by("revision").values_list("rows", flat=True).iterator(chunk_size=20)
        for kind, pk, before, after in rows
        if kind == label and before and after and "key" in before
    }
    today = dict(model.objects.filter(league=league).values_list("pk", "name")) if owners else {}
    return {key: today[pk] for key, pk in owners.items() if pk in today}
