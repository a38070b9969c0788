"""What is stored about jobs and what they produce."""

from races.models.import_memory import ImportMemory
from races.models.job import UNFINISHED, Job, JobState

__all__ = [
    "UNFINISHED",
    "ImportMemory",
    "Job",
    "JobState",
]
