"""Questioning a result, and deciding the question."""

from django.utils.text import Truncator

from league.errors import ConflictError
from league.models import Driver, Question, Result, Round
from league.models.base import MAX_REASON
from league.names import tidy, tidy_lines
from league.services.adjustments import adjust
from league.services.changes import Actor, change
from league.services.results import penalise
from rules.championship.points import Points
from rules.errors import IllegalError
from rules.messages import Message

MAX_OPEN = 20  # in one round


def ask(round_: Round, text: str, *, actor: Actor) -> Question:
    """Asking the same again while it is open changes nothing."""
    text = tidy_lines(text)
    if not text:
        raise IllegalError(Message("question.empty", "Say what you think is wrong."), "text")
    summary = Message("question.asked", "Questioned the result of {round}", round=round_.message)
    with change(round_.season, actor, summary) as log:
        if not round_.races.exclude(source="").exists():
            raise IllegalError(Message("question.no_result", "There is no result to question yet."))
        player = round_.season.league.players.filter(user=actor).first() if actor else None
        waiting = round_.questions.filter(decision="")
        if same := waiting.filter(player=player, text=text).first():
            return same
        if waiting.count() >= MAX_OPEN:
            raise IllegalError(Message("question.too_many", "This round has too many open questions to take another."))
        return log.create(Question(round=round_, player=player, text=text))


def decide(
    question: Question,
    decision: str,
    *,
    actor: Actor,
    driver: Driver | None = None,
    places: int = 0,
    disqualified: bool = False,
    points: Points = 0,
) -> None:
    """Publishes the decision. Its penalty, of places or docked `points`, adds to any that the driver already has."""
    round_, decision = question.round, tidy_lines(decision)
    if not decision:
        raise IllegalError(Message("decision.empty", "Give the decision."), "decision")
    if bool(driver) != bool(places or disqualified or points):
        raise IllegalError(Message("decision.half_a_penalty", "A penalty needs both a driver and a cost."), "driver")
    if places and disqualified:
        raise IllegalError(Message("decision.two_penalties", "Drop places or disqualify: one or the other."), "places")
    if points < 0:
        raise IllegalError(Message("decision.negative", "Give the points to dock without a minus sign."), "points")
    summary = Message("question.decided", "Decided a question about {round}", round=round_.message)
    with change(round_.season, actor, summary) as log:
        question.refresh_from_db()
        if question.decision:
            raise ConflictError(
                Message("decision.already", "This question is already decided. Undo that under Changes to decide anew.")
            )
        if driver and (places or disqualified):
            _add_penalty(round_, driver, places, disqualified, decision, actor)
        docked = None
        if points:
            docked = adjust(round_.season, -points, _reason(decision), actor=actor, driver=driver, after=round_)
        penalty = {"driver": driver, "places_dropped": places, "disqualified": disqualified, "adjustment": docked}
        log.update(question, decision=decision, **penalty)


def _add_penalty(round_: Round, driver: Driver, places: int, disqualified: bool, decision: str, actor: Actor) -> None:
    result = Result.objects.filter(round=round_, driver=driver).first()
    if result is None:
        raise IllegalError(
            Message("penalty.no_result", "{driver} has no result in this race.", driver=driver.name), "driver"
        )
    out = disqualified or result.disqualified
    dropped = 0 if out else result.places_dropped + places
    reason = _reason(" · ".join(filter(None, [result.penalty_reason, decision])))
    penalise(result.race, driver, actor=actor, places=dropped, disqualified=out, reason=reason)


def _reason(text: str) -> str:
    return Truncator(tidy(text)).chars(MAX_REASON)[:MAX_REASON]
