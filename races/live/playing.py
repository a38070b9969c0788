"""Playing steps. They are worked out with no lock held, and saved only if nobody else has written meanwhile.

A die is seen by nobody until its step is saved, so one that is lost to a crash or to a rival write was never rolled.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import SystemRandom

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.utils import timezone
from django.utils.translation import gettext

from league.errors import ConflictError
from league.models import Access
from races.live import shown
from races.live.clocks import deadline, race_transaction
from races.live.delivery import wake_worker
from races.live.kept_races import KeptRace, borrowed
from races.live.selectors import is_own_seat, may_move, seats_of
from races.models import LiveRace, LiveSeat, LiveState, LiveStep
from races.models.live import TO_THE_FLAG
from rules.engine.race import Decision, Driver, Roll, step_from_json
from rules.games import engine_for
from rules.messages import Message

MISSES_ALLOWED = 3
MOST_STEPS_AT_ONCE = 250  # of bots, before the other races get their turn
By = LiveStep.By
FAULT = Message("live.fault", "The race met a fault and was paused. The worker's log may say why.")

_DICE = SystemRandom()


class OvertakenError(Exception):
    """Somebody else has written to the race since it was read."""


def make_move(live: LiveRace, step: int, answer: object, *, actor: User, access: Access) -> None:
    """Plays a person's answer to step number `step`, and whatever follows from it without a bot."""
    while True:
        seats = seats_of(live)
        if live.state != LiveState.RUNNING:
            raise ConflictError(Message("live.not_running", "The race is not running."))
        if step != live.step or live.awaited is None:
            raise ConflictError(Message("live.stale_step", "The race has moved on."), "step")
        seat = seats[live.awaited]
        if not may_move(actor, access, seat):
            raise PermissionDenied(gettext("It is the turn of %(driver)s.") % {"driver": seat.name})
        try:
            with taking_turns(live, seats) as turns:
                if is_own_seat(actor, seat):
                    turns.play(step_from_json(answer), By.PERSON, actor)
                else:
                    told = Message("live.moved_for", "An organiser moves for {driver}.", driver=seat.name)
                    turns.play(step_from_json(answer), By.ORGANISER, actor, told)
                seat.clocks_missed = 0
                turns.carry_on()
                return turns.save()
        except OvertakenError:
            live.refresh_from_db()


@contextmanager
def taking_turns(live: LiveRace, seats: Sequence[LiveSeat]) -> Iterator["Turns"]:
    with borrowed(live) as kept:
        yield Turns(live, seats, kept)


class Turns:
    """The steps that one request or one run of the worker adds to a race."""

    def __init__(self, live: LiveRace, seats: Sequence[LiveSeat], kept: KeptRace) -> None:
        self._live, self._seats, self._kept, self.view = live, seats, kept, kept.view
        self._as_read = [(seat.bot_until_lap, seat.clocks_missed) for seat in seats]
        self._steps: list[LiveStep] = []
        self._bots: Sequence[Driver] = ()

    def play(self, step: object, by: LiveStep.By, actor: User | None = None, told: Message | None = None) -> None:
        race = self.view.race
        car = race.pending.car if isinstance(race.pending, Decision) else None
        happening = self.view.play(step)
        if told:
            happening = happening._replace(commentary=[told, *happening.commentary])
        self._steps.append(
            LiveStep(
                live=self._live,
                index=len(race.history) - 1,
                value=race.history[-1],
                car=car,
                by=by,
                actor_name=actor.get_username() if actor else "",
                shown=shown.event(happening, len(race.history) - 1),
            )
        )

    def carry_on(self, *, with_bots: bool = False) -> None:
        """Rolls the dice and plays forced steps, and the bots' if it may, until somebody else must answer."""
        while (asked := self._play_what_is_forced()) and with_bots and self._has_bot(asked.car):
            if len(self._steps) >= MOST_STEPS_AT_ONCE:
                break
            self.play(self._bot_answer(asked), By.BOT)

    def run_out_the_clock(self, seat: LiveSeat) -> None:
        """Has a bot make this one move, and keep the seat if it is the third in a row."""
        seat.clocks_missed += 1
        told: Message | None = Message(
            "live.clock_ran_out", "Time is up for {driver}, so a bot makes the move.", driver=seat.name
        )
        if seat.clocks_missed >= MISSES_ALLOWED:
            seat.bot_until_lap = TO_THE_FLAG
            told = Message(
                "live.bot_takes_over",
                "Time is up again for {driver}, so a bot drives until they are back.",
                driver=seat.name,
            )
        while (asked := self._play_what_is_forced()) and asked.car == seat.car and (told or self.view.is_mid_move()):
            self.play(self._bot_answer(asked), By.CLOCK, told=told)
            told = None

    def save(self) -> None:
        live, asked = self._live, self.view.race.pending
        awaited = asked.car if isinstance(asked, Decision) and not self._has_bot(asked.car) else None
        board = shown.board_and_question(self.view, asks_a_person=awaited is not None)
        with race_transaction():
            due_at = timezone.now() if awaited is None else deadline(live)
            write(live, step=live.step + len(self._steps), awaited=awaited, due_at=due_at, shown=board)
            LiveStep.objects.bulk_create(self._steps)
            for seat, as_read in zip(self._seats, self._as_read, strict=True):
                if (seat.bot_until_lap, seat.clocks_missed) != as_read:
                    seat.save(update_fields=["bot_until_lap", "clocks_missed"])
            if awaited is None:
                wake_worker()
        if self._steps:
            self._kept.steps, self._kept.last_row = live.step, self._steps[-1].pk

    def _play_what_is_forced(self) -> Decision | None:
        """The next decision with a choice in it, or None at the flag."""
        race = self.view.race
        while (asked := race.pending) is not None:
            if isinstance(asked, Roll):
                self.play(_DICE.randint(1, asked.sides), By.DICE)
            elif not self._has_bot(asked.car) and len(choices := race.choices()) == 1:
                self.play(choices[0], By.RULES)
            else:
                break
        return asked

    def _has_bot(self, car: int) -> bool:
        seat = self._seats[car]
        if (
            seat.bot_until_lap is not None
            and self.view.lap_of(car) >= seat.bot_until_lap
            and not self.view.is_mid_move()
        ):
            seat.bot_until_lap = None
        return seat.has_bot

    def _bot_answer(self, asked: Decision) -> object:
        race = self.view.race
        self._bots = self._bots or engine_for(race.setup.game).bots(race, self._live.seed)
        return self._bots[asked.car](asked)


def write(live: LiveRace, **values: object) -> None:
    """Saves these columns, or raises `OvertakenError` if the race is no longer as it was read."""
    values |= {"version": live.version + 1, "changed_at": timezone.now()}
    if not LiveRace.objects.filter(pk=live.pk, version=live.version).update(**values):
        raise OvertakenError
    for name, value in values.items():
        setattr(live, name, value)
