"""Checking what was said by its id, so that no test depends on the English."""

from contextlib import contextmanager

import pytest

from rules.errors import RuleError
from rules.messages import Labelled, Listed, Message, Wording


def messages_in(said):
    """The message itself, and every one nested in its parameters."""
    if isinstance(said, Message):
        return [said, *(inner for value in said.params.values() for inner in messages_in(value))]
    if isinstance(said, Labelled):
        return messages_in(said.label)
    if isinstance(said, Listed):
        said = said.items
    return [inner for item in said for inner in messages_in(item)] if isinstance(said, list | tuple) else []


def says(said, message_id, /, **params):
    """Whether a message, or a list of them, holds this id with at least these parameters."""
    return any(each.id == message_id and params.items() <= each.params.items() for each in messages_in(said))


@contextmanager
def refused(message_id, kind=RuleError, /, **params):
    """Like `pytest.raises`, for a refusal with this id."""
    with pytest.raises(kind) as caught:
        yield caught
    assert says(caught.value.message, message_id, **params), caught.value.message


@pytest.fixture
def worded(monkeypatch):
    """Every message that this process has turned into words so far: `says(worded, id)` after loading a page."""
    seen, say = [], Wording.say

    def listen(wording, said):
        if isinstance(said, Message):
            seen.append(said)
        return say(wording, said)

    monkeypatch.setattr(Wording, "say", listen)
    return seen
