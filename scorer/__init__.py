"""Judges the distractors of multiple-choice questions."""

from importlib import import_module
from typing import TYPE_CHECKING

from kb.errors import FoilscoreError

if TYPE_CHECKING:
    from scorer.api import Scorer
    from scorer.bank import read_bank
    from scorer.bank.course import read_course
    from scorer.question import Question
    from scorer.saving import BankFile, Edit, Loss, Option, convert

__all__ = [
    "BankFile",
    "Edit",
    "FoilscoreError",
    "Loss",
    "Option",
    "Question",
    "Scorer",
    "convert",
    "read_bank",
    "read_course",
]
_MODULES = {
    "Scorer": "api",
    "read_bank": "bank",
    "read_course": "bank.course",
    "Question": "question",
    **dict.fromkeys(("BankFile", "Edit", "Loss", "Option", "convert"), "saving"),
}


def __getattr__(name: str) -> object:
    """Imports on first use, so that `score --help` does not wait for NumPy."""
    if name not in _MODULES:
        raise AttributeError(f"module 'scorer' has no attribute {name!r}")
    return getattr(import_module(f"scorer.{_MODULES[name]}"), name)
