"""The old names of scorer.bank.entry, until their last user has moved."""

from scorer.bank.entry import (
    BLANK,
    Malformed,
    choice_question,
    is_choice_type,
    keys_by_weight,
    malformed,
    other_type,
    weight_of,
    without_labels,
)
from scorer.bank.entry import Entry as Item
from scorer.bank.entry import excerpt as quote
from scorer.bank.entry import visible as levelled

__all__ = ["BLANK", "Item", "Malformed", "choice_question", "is_choice_type", "keys_by_weight"]
__all__ += ["levelled", "malformed", "other_type", "quote", "weight_of", "without_labels"]
