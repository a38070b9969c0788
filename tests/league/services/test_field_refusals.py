"""A column's refusal holds no words of the language that was active, since an import stores it for other readers."""

import pytest
from django.utils import translation

from league.models import Adjustment, Question, Round, Team
from league.services.rows import validate
from rules.errors import RuleError
from rules.messages import to_json
from tests.support.messages import says


@pytest.mark.parametrize(
    ("model", "column", "value", "label", "reason"),
    [
        (Team, "colour", "red", "column.colour", "field.not_a_colour"),
        (Team, "key", "x" * 9999, "column.name", "field.too_long"),
        (Round, "date", "2027-02-30", "column.date", "field.not_a_date"),
        (Round, "time", "late", "column.time", "field.not_a_time"),
        (Round, "number", "first", "column.number", "field.not_whole"),
        (Round, "state", "lost", "column.state", "field.not_a_choice"),
        (Adjustment, "points", "many", "column.points", "field.not_a_number"),
        (Question, "text", "x" * 9999, "column.question", "field.too_long"),
        (Question, "decision", "x" * 9999, "column.decision", "field.too_long"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_bad_value_is_refused_in_no_language(model, column, value, label, reason):
    def refusal(language):
        with translation.override(language), pytest.raises(RuleError) as raised:
            validate(model(**{column: value}), [column])
        return raised.value.message

    assert to_json(refusal("fr")) == to_json(refusal("en-gb"))
    assert says(refusal("fr"), label)
    assert says(refusal("fr"), reason)
