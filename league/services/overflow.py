"""What to do when more drivers are coming than there are cars: another table, or a waiting list."""

from league.models import Round, Seat
from league.selectors.answers import round_answers
from league.services.changes import Actor
from league.services.line_ups import has_begun, working_on_line_up
from league.services.seating import seat_round
from league.services.seats import fix_line_up, unseat
from rules.championship.terms import Term
from rules.messages import Message


class Overflow(Term):
    TABLES = "tables", Message("overflow.tables", "Add a table")
    WAITING_LIST = "waiting_list", Message("overflow.waiting_list", "Keep a waiting list")
    NO_LIMIT = "no_limit", Message("overflow.no_limit", "End the waiting list")


def settle_overflow(round_: Round, choice: Overflow, *, actor: Actor) -> None:
    if choice is Overflow.TABLES:
        summary = Message("history.seated", "Seated the tables of round {round}", round=round_.number)
        with working_on_line_up(round_, actor, summary) as log:
            log.update(round_, waiting_list=False)
            # Whoever still waits has a team with no car left, which another table gives it.
            waiting = round_.season.entries.filter(driver__in=round_answers(round_).waiting)
            fix_line_up(round_, actor=actor)
            first = round_.races.get(table=1)
            log.create_all([Seat(race=first, round=round_, driver=each.driver, team=each.team) for each in waiting])
            seat_round(round_, actor=actor)
    elif choice is Overflow.WAITING_LIST:
        _keep_waiting_list(round_, actor)
    else:
        summary = Message("history.waiting_list_ended", "Ended the waiting list of round {round}", round=round_.number)
        with working_on_line_up(round_, actor, summary) as log:
            log.update(round_, waiting_list=False)


def _keep_waiting_list(round_: Round, actor: Actor) -> None:
    """Seats that were settled beyond the limit go, from the silent first and then from whoever answered last."""
    summary = Message("history.waiting_list", "Opened a waiting list for round {round}", round=round_.number)
    with working_on_line_up(round_, actor, summary) as log:
        log.update(round_, waiting_list=True)
        answers = round_answers(round_)
        turn = {driver: index for index, driver in enumerate((*answers.yes, *answers.maybe))}
        seats = [
            seat for seat in round_.seats.filter(race__source="").order_by("pk") if not has_begun(round_, seat.driver)
        ]
        seats.sort(key=lambda seat: turn.get(seat.driver, len(turn)))
        for seat in seats[::-1][: max(0, answers.expected - answers.room)]:
            unseat(log, seat)
