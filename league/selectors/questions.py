"""Questions about results, and what came of them."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from league.models import Access, League, Question, Result, Round


def questions_of(round_: Round, access: Access) -> QuerySet[Question]:
    """A round's questions, oldest first, each with `penalty_stands`. Visitors see only the decided."""
    penalised = Result.objects.filter(Q(places_dropped__gt=0) | Q(disqualified=True), round=round_)
    found = round_.questions.annotate(penalty_stands=Exists(penalised.filter(driver=OuterRef("driver"))))
    shown = found if access >= Access.PLAYER else found.exclude(decision="")
    return shown.select_related("player", "driver", "adjustment").order_by("pk")


def open_questions(league: League) -> QuerySet[Question]:
    waiting = Question.objects.filter(round__season__league=league, decision="")
    return waiting.select_related("player", "round__season").order_by("pk")
