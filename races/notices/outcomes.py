"""How an attempt to deliver a notice ended."""

from typing import NamedTuple

from races.models import Delivery
from rules.messages import Message


class Outcome(NamedTuple):
    state: Delivery.State  # WAITING where it certainly did not arrive, and may later
    trouble: Message | None = None
    pause: float = 0  # seconds for which the other side wants to hear nothing
    is_dead: bool = False  # the address will never work


SENT = Outcome(Delivery.State.SENT)
