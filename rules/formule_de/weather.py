"""Weather."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from rules.formule_de.figures import Figures
from rules.messages import Message


class Sky(StrEnum):
    RAIN = "rain"
    VARIABLE = "variable"
    SUN = "sun"


class Odds(NamedTuple):
    """The highest roll that costs a point."""

    collision: int
    engine: int
    suspension: int


def odds(figures: Figures, wet: bool) -> Odds:
    if wet:
        return Odds(figures.collision_rain, figures.engine_rain, figures.suspension_rain)
    return Odds(figures.collision_dry, figures.engine_dry, figures.suspension_dry)


class Weather:
    """Sun or rain holds. Variable weather follows the latest roll, until enough like rolls in a row fix it."""

    __slots__ = ("_bands", "_rolled", "_settles_after", "settled", "wet")

    def __init__(self, bands: Sequence[int], settles_after: int, roll: int) -> None:
        self._bands = bands
        self._settles_after = settles_after
        self._rolled = [sky := self._sky(roll)]
        self.wet = sky is Sky.RAIN
        self.settled = sky is not Sky.VARIABLE

    def _sky(self, roll: int) -> Sky:
        rain, variable = self._bands
        return Sky.RAIN if roll <= rain else Sky.VARIABLE if roll <= variable else Sky.SUN

    def change(self, roll: int) -> None:
        self._rolled.append(sky := self._sky(roll))
        self.wet = sky is Sky.RAIN
        run = self._rolled[-self._settles_after :]
        self.settled = sky is not Sky.VARIABLE and run == [sky] * self._settles_after

    @property
    def message(self) -> Message:
        return _LABELS[self.settled, self.wet]


_LABELS = {
    (True, True): Message("weather.rain", "Rain"),
    (True, False): Message("weather.sun", "Sun"),
    (False, True): Message("weather.variable_wet", "Variable, wet"),
    (False, False): Message("weather.variable_dry", "Variable, dry"),
}
