"""What each format provides, so that a bank can be saved in it or carried out of it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorer.question import Question
from scorer.saving.edit import Change, Edit


class Rich(NamedTuple):
    """Text as a question holds it, with the HTML that it was read from, if any."""

    text: str
    html: str | None = None


@dataclass(frozen=True)
class Extras:
    """What a file holds for a question beyond what is scored. Options are named by their place."""

    id: str = ""  # where the question goes by its title, and has this as well
    title: str = ""
    category: str = ""  # its levels joined by "/"
    marks: float | None = None
    tags: tuple[str, ...] = ()
    shuffle: bool | None = None
    several: bool = False  # learners may pick several options, even if only one is right
    stem_html: str | None = None
    option_html: Mapping[int, str] = field(default_factory=dict)
    option_feedback: Mapping[int, Rich] = field(default_factory=dict)
    weights: Mapping[int, float] = field(default_factory=dict)  # in percent, if they are unusual
    feedback: Rich | None = None  # for every learner
    feedback_if_right: Rich | None = None
    feedback_if_wrong: Rich | None = None
    others: tuple[str, ...] = ()  # what else it has, which no other format gets: "hints"


class Saver(ABC):
    """One file in its own format. Its questions' `origin.place` says where their parts stand."""

    def __init__(self, data: bytes, name: str) -> None:
        self.data, self.name = data, name

    def extras(self, question: Question) -> Extras:
        return Extras()

    def losses(self, question: Question, edit: Edit) -> list[str]:
        """The markup that the edit would lose, each in a phrase: "bold type in the stem"."""
        return []

    @abstractmethod
    def rewrite(self, changes: Sequence[Change]) -> bytes:
        """The file with these changes, and no others; empty if it is to go.

        May be called again with other changes. Raises `FoilscoreError` for an edit that the
        format cannot hold. The caller reads the result back and compares it.
        """
