"""The ways in which the rules say no. Each message is written for the person at the table."""

from rules.messages import Message


class RuleError(ValueError):
    """Something that the rules do not allow. `field` names the input at fault, where there is one."""

    def __init__(self, message: Message, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.season: int | None = None  # whose settings the message names, once a service has said so


class MalformedError(RuleError):
    """Data that cannot be read: a setting, a circuit, a board, a saved race."""


class IllegalError(RuleError):
    """A decision or a roll that is well formed, but not allowed now."""
