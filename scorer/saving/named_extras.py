"""Feedback, marks and the like, from the columns or fields that hold them beside a question."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from scorer.bank.json_fields import plain_name
from scorer.saving.marked_saver import number_in
from scorer.saving.saver import Extras, Rich

_FIELDS = {
    "title": "title|name",
    "category": "category|topic|subject",
    "marks": "marks?|points?|pts",
    "tags": "tags",
    "feedback": "(general)?feedback|explanation|rationale|exp",
    "feedback_if_right": "feedbackif(right|correct)|correctfeedback",
    "feedback_if_wrong": "feedbackif(wrong|incorrect)|incorrectfeedback",
}


def extras_of(named: Iterable[tuple[str, object]], option_feedback: Mapping[int, str]) -> Extras:
    """`named` holds whatever the question does not, each under the name that the file gives it."""
    fields: dict[str, Any] = {}
    others = []
    for name, value in named:
        text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
        field = next(
            (f for f, names in _FIELDS.items() if re.fullmatch(names, plain_name(name))), ""
        )
        if value in (None, "", [], {}):
            continue
        if not field or field in fields or isinstance(value, dict):
            others.append(name)
        elif field == "marks":
            fields[field] = number_in(text)
        elif field == "tags":
            tags = map(str, value) if isinstance(value, list) else text.split(",")
            fields[field] = tuple(filter(None, map(str.strip, tags)))
        else:
            fields[field] = Rich(text) if field.startswith("feedback") else text
    feedback = {place: Rich(text) for place, text in option_feedback.items() if text}
    return Extras(**fields, option_feedback=feedback, others=tuple(dict.fromkeys(others)))
