"""Driver Points and Team Points. A driver's account holds championship points, and a team's holds wins."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.championship.facts import Opening
from rules.championship.points import Points, exact
from rules.championship.terms import Term
from rules.messages import Message


class Movement(Term):
    OPENING = "opening", Message("movement.opening", "Brought forward")
    WON = "won", Message("movement.won", "Won")
    ADJUSTED = "adjusted", Message("movement.adjusted", "Adjustment")
    SPENT = "spent", Message("movement.spent", "Spent")
    EXPIRED = "expired", Message("movement.expired", "Left the window")
    CAREER_OVER = "career_over", Message("movement.career_over", "Career over")


class AccountEntry(NamedTuple):
    season: int
    round: int | None
    movement: Movement
    amount: Points
    unused: Points
    balance: int


@dataclass(slots=True)
class _Year:
    earned: Points = 0
    used: Points = 0

    @property
    def unused(self) -> Points:
        return exact(self.earned - self.used)


@dataclass(slots=True)
class Account:
    """The championship points or wins saved toward Driver Points or Team Points, year by year."""

    cost: int  # of one point
    season: int = 0
    owed: Points = 0  # left by a spend that a correction has unfunded
    lines: list[AccountEntry] = field(default_factory=list)
    _years: list[_Year] = field(default_factory=lambda: [_Year()])  # the window, oldest first

    @property
    def unused_by_season(self) -> list[Points]:
        return [year.unused for year in self._years]

    @property
    def unused(self) -> Points:
        return exact(sum(self.unused_by_season) - self.owed)

    @property
    def balance(self) -> int:
        return max(0, int(self.unused // self.cost))

    @property
    def to_next(self) -> Points:
        """What must still be won for one more point."""
        return exact((self.balance + 1) * self.cost - self.unused)

    def copy(self) -> "Account":
        return replace(self, lines=[*self.lines], _years=[replace(year) for year in self._years])

    def open_season(self, season: int, cost: int, window: int) -> None:
        self.season, self.cost = season, cost
        self._years.append(_Year())
        self._keep(window)

    def bring_forward(self, opening: Opening, window: int) -> None:
        self._years = [_Year(opening.two_years_ago), _Year(opening.last_year), _Year()]
        self.owed = opening.owed + opening.spent * self.cost
        self._settle()
        self._note(None, Movement.OPENING, self.unused)
        self._keep(window)

    def earn(self, amount: Points, round_number: int | None, movement: Movement = Movement.WON) -> None:
        year = self._years[-1]
        year.earned += amount
        # Points that were spent and then docked become a debt, which outlives their season.
        overdrawn = max(0, year.used - max(0, year.earned))
        year.used -= overdrawn
        self.owed += overdrawn
        self._settle()
        self._note(round_number, movement, amount)

    def spend(self, round_number: int | None) -> bool:
        """Spends one point, whether or not it is there, and says whether it was."""
        funded = self.balance > 0
        self.owed += self.cost
        self._settle()
        self._note(round_number, Movement.SPENT, -self.cost)
        return funded

    def close(self, round_number: int) -> None:
        lost = self.unused
        self._years, self.owed = [_Year()], 0
        self._note(round_number, Movement.CAREER_OVER, -lost)

    def as_opening(self) -> Opening:
        """What the two earlier seasons of the window still hold."""
        two_years_ago, last_year = [0, 0, *self.unused_by_season][-3:-1]
        return Opening(two_years_ago, last_year, owed=exact(self.owed))

    def _keep(self, window: int) -> None:
        expired = sum(year.unused for year in self._years[:-window])
        del self._years[:-window]
        self._note(None, Movement.EXPIRED, -expired)

    def _settle(self) -> None:
        """Pays what is owed from the oldest year first."""
        for year in self._years:
            taken = max(0, min(self.owed, year.unused))
            year.used += taken
            self.owed -= taken

    def _note(self, round_number: int | None, movement: Movement, amount: Points) -> None:
        if amount:
            self.lines.append(
                AccountEntry(self.season, round_number, movement, exact(amount), self.unused, self.balance)
            )
