"""How the command line answers each question. No page shows these."""

import shlex

from races.imports.reading.remarks import Question

_FLAGS = {
    "columns": "column",
    "lines": "line",
    "statuses": "status",
    "drivers": "driver",
    "teams": "team",
    "settings": "set",
    "answers": "answer",
}
_MOST_OPTIONS = 4


def flag_for(question: Question) -> str:
    values = [value for value, _ in question.options] or ["NAME"]
    if len(values) > _MOST_OPTIONS:
        return f"{flag(question.key, 'VALUE')}, where VALUE is one of: {', '.join(values)}"
    flags = [flag(question.key, value) for value in values]
    if "file" in values and question.key.startswith("answers:"):
        flags.insert(0, "--overwrite")
    return " or ".join(flags)


def flag(key: str, value: str) -> str:
    """The flag that does what `Choices.answered(key, value)` does."""
    name, _, entry = key.partition(":")
    if entry and "=" in value and name == "answers":  # an answer that is a setting
        return f"--set {shlex.quote(value)}"
    return f"--{_FLAGS.get(name, name)} {shlex.quote(f'{entry}={value}' if entry else value)}"
