"""The rules that a question is checked against. Importing a module registers its rules."""

from scorer.rules import cues, duplicates, exam, form, giveaways, grammar, key, meaning, stem, terms  # noqa: F401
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
