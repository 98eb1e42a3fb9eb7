"""An option, annotated."""

from dataclasses import dataclass
from typing import Literal

Phrase = Literal["NP", "VP", "ADJP", "ADVP", "PP", "NUM", "S"]
NameType = Literal["person", "location", "organisation"]


@dataclass(frozen=True, slots=True)
class Term:
    """What the measures need to know of an option."""

    text: str  # levelled: no leading article or final stop, in its natural case
    phrase: Phrase
    head: str  # the head word, in lower case
    tag: str  # the head's Penn Treebank tag
    name_type: NameType | None
    synsets: tuple[int, ...]  # of the whole phrase, else (unless it is a name) of its head
    whole: bool  # whether `synsets` are of the whole phrase
    entities: tuple[int, ...]  # the one that the context selects, else all of that name
