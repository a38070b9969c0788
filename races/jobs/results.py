"""A job's result as JSON. It may hold messages at any depth."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.messages import Message, from_json, to_json


def storable(result: Any) -> Any:
    """The result with each message in its stored form, which `from_json` reads back."""
    match result:
        case Message():
            return to_json(result)
        case Mapping():
            return {name: storable(value) for name, value in result.items()}
        case list() | tuple():
            return [storable(value) for value in result]
    return result


def worded(stored: Any, say: Callable[[Message], str]) -> Any:
    """A stored result with a sentence in place of each message."""
    match stored:
        case {"id": str(), "text": str(), "params": dict()}:
            return say(from_json(stored))
        case dict():
            return {name: worded(value, say) for name, value in stored.items()}
        case list():
            return [worded(value, say) for value in stored]
    return stored
