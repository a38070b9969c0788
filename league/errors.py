from rules.errors import RuleError


class ConflictError(RuleError):
    """Someone else got there first, so the request rests on something that is no longer true."""
