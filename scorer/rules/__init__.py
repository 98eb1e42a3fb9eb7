"""The rules that a question is checked against. Importing a module registers its rules."""

from scorer.rules import (  # noqa: F401
    cues,
    duplicates,
    exam,
    form,
    garbled,
    giveaways,
    grammar,
    key,
    meaning,
    stem,
    terms,
)
from scorer.rules.accepted import entry, fingerprint, read_accepted, with_accepted, without_accepted
from scorer.rules.checker import SEVERITIES, Checker, chosen_rules, fails, gravest_first
from scorer.rules.registry import RULES

__all__ = [
    "RULES",
    "SEVERITIES",
    "Checker",
    "chosen_rules",
    "entry",
    "fails",
    "fingerprint",
    "gravest_first",
    "read_accepted",
    "with_accepted",
    "without_accepted",
]
