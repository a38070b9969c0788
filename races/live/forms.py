"""Setting up an online race: who drives each car, and the clock."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.models import Driver, Season
from league.selectors.sheets import SheetDriver
from races.live.opening import MOST_PRACTICE_LAPS, People
from races.models import LiveRace
from races.tracks.selectors import track_choices, tracks_of

BOT, OWN_DEVICE = "bot", "person"
_CLOCKS = (
    ("", _("No clock")),
    (20, _("20 seconds")),
    (45, _("45 seconds")),
    (120, _("2 minutes")),
    (600, _("10 minutes")),
    (3600, _("1 hour")),
    (8 * 3600, _("8 hours")),
    (24 * 3600, _("1 day")),
)


class SeatsForm(forms.Form):
    """A choice for each car: a bot, the driver's own player, or another member's device."""

    seconds_per_move = forms.TypedChoiceField(
        label=_("Clock for each move"),
        choices=_CLOCKS,
        coerce=int,
        empty_value=None,
        required=False,
        help_text=_("When it runs out a bot makes the move. After three in a row it drives until the person is back."),
    )

    def __init__(
        self, data: QueryDict | None, season: Season, cars: Sequence[SheetDriver], user: User, **initial: Any
    ) -> None:
        super().__init__(data, initial=initial)
        members = User.objects.filter(memberships__league=season.league).order_by("username")
        self._members = {str(member.pk): member for member in (user, *members)}
        self._drivers = {f"car_{car.driver.pk}": car.driver for car in cars}
        self._logins = dict(season.league.drivers.filter(player__user__isnull=False).values_list("pk", "player__user"))
        names = dict(season.league.players.exclude(user=None).values_list("user", "name"))
        for name, driver in self._drivers.items():
            choices = [(BOT, gettext("A bot"))]
            for key, member in self._members.items():
                who = gettext("You") if member == user else names.get(member.pk, member.get_username())
                choices.append((OWN_DEVICE if member.pk == self._logins.get(driver.pk) else key, who))
            self.fields[name] = forms.ChoiceField(label=driver.name, choices=choices, initial=BOT)

    def seat_people(self, drivers: Sequence[Driver], user: User) -> None:
        """Starts these cars with their own players, or with `user` where a driver has no login."""
        for driver in drivers:
            self.initial[f"car_{driver.pk}"] = OWN_DEVICE if driver.pk in self._logins else str(user.pk)

    def set_up_like(self, live: LiveRace) -> None:
        """Starts with the clock and the people of an earlier race. A bot has the car of anyone who has left."""
        self.initial["seconds_per_move"] = live.seconds_per_move
        for seat in live.seats.all():
            player = self._logins.get(seat.driver_id or 0)
            member = seat.user_id or player
            person = OWN_DEVICE if member == player else str(member)
            self.initial[f"car_{seat.driver_id}"] = person if seat.is_person and str(member) in self._members else BOT

    def with_logins(self, user: User | None = None) -> list[Driver]:
        """The drivers whose player has a login, or this one."""
        return [
            driver
            for driver in self._drivers.values()
            if driver.pk in self._logins and (user is None or self._logins[driver.pk] == user.pk)
        ]

    def seats(self) -> list[forms.BoundField]:
        return [self[name] for name in self._drivers]

    def people(self) -> People:
        chosen = {driver: self[name].value() for name, driver in self._drivers.items()}
        return {driver: self._members.get(who) for driver, who in chosen.items() if who not in (BOT, None)}


class PracticeForm(SeatsForm):
    laps = forms.IntegerField(label=_("Laps"), min_value=1, max_value=MOST_PRACTICE_LAPS, initial=1)
    time_trials = forms.BooleanField(label=_("Qualify for the grid, instead of rolling for it"), required=False)

    def __init__(
        self, data: QueryDict | None, season: Season, cars: Sequence[SheetDriver], user: User, **initial: Any
    ) -> None:
        super().__init__(data, season, cars, user, **initial)
        self.fields["track"] = forms.ChoiceField(label=gettext("Track"), choices=track_choices(tracks_of(season)))
