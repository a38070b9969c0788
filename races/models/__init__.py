"""What is stored about jobs and what they produce."""

from races.models.forecast import Forecast
from races.models.import_memory import ImportMemory, RoundBaseline, SeasonBaseline
from races.models.job import UNFINISHED, Job, JobState
from races.models.live import LiveRace, LiveSeat, LiveState, LiveStep
from races.models.notices import Delivery, MailSubscription, Notice, NoticeSettings
from races.models.recordings import Exhibition, Recording, SimulatedRace

__all__ = [
    "UNFINISHED",
    "Delivery",
    "Exhibition",
    "Forecast",
    "ImportMemory",
    "Job",
    "JobState",
    "LiveRace",
    "LiveSeat",
    "LiveState",
    "LiveStep",
    "MailSubscription",
    "Notice",
    "NoticeSettings",
    "Recording",
    "RoundBaseline",
    "SeasonBaseline",
    "SimulatedRace",
]
