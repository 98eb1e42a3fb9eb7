"""Questions as the scorer takes them, whatever file they came from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Number
from typing import Any

from kb.errors import FoilscoreError

MAX_OPTIONS = 1000
PICTURE = "[picture]"  # stands in a stem or an option for an image or other media
TRUE_FALSE = ("True", "False")  # the options of a statement that is to be judged
_OPTIONAL = {str, type(None)}


@dataclass(frozen=True)
class Picture:
    """An image that the bank itself holds."""

    media_type: str
    data: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a question's parts stand in its file, so that an edit can be saved there."""

    format: str  # names its saver
    place: Any = None  # whatever that saver needs
    member: str = ""  # the file's path in a package


@dataclass(frozen=True)
class Question:
    """Text is plain, except that code stands between backticks and a formula as it was typed."""

    stem: str
    answer: str
    distractors: tuple[str, ...] = ()
    document: str | None = None
    id: str | None = None
    key: int | None = None  # the answer's place among the options, where the source has an order
    where: str = ""  # file and place, such as "bank.xml:41"
    more_answers: tuple[str, ...] = ()  # the further right options of a select-all question
    more_keys: tuple[int, ...] = ()  # their places, rising, where `key` has one
    pictures: tuple[Picture | None, ...] = ()  # for each PICTURE of the stem, then of the options
    origin: Origin | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        """Programs give what they have: lists, arrays, numbers, and a data frame's gaps."""
        lists = (self.distractors, self.more_answers)
        if type(lists[0]) is type(lists[1]) is tuple:
            texts = (self.stem, self.answer, *lists[0], *lists[1])
            if {*map(type, texts)} == {str} and {type(self.document), type(self.id)} <= _OPTIONAL:
                return
        for name in ("stem", "answer", "document", "id"):
            text = _text(getattr(self, name), name)
            if text is None and name in ("stem", "answer"):
                raise FoilscoreError(f"a question's {name} is missing: give it as text.")
            object.__setattr__(self, name, text)
        for name in ("distractors", "more_answers"):
            object.__setattr__(self, name, _texts(getattr(self, name), name))

    @property
    def answers(self) -> tuple[str, ...]:
        """All the right options."""
        return (self.answer, *self.more_answers)

    @property
    def keys(self) -> tuple[int, ...]:
        """The places of `answers` in `options`."""
        return tuple(range(len(self.answers))) if self.key is None else (self.key, *self.more_keys)

    @property
    def options(self) -> tuple[str, ...]:
        """The answers and the distractors as a learner sees them; the answers lead if unordered."""
        options = list(self.distractors)
        for place, answer in zip(self.keys, self.answers, strict=True):
            options.insert(place, answer)
        return tuple(options)

    @property
    def is_true_false(self) -> bool:
        """Whether the stem is a statement, to be called true or false."""
        options = (self.answer, *self.distractors)
        return len(options) == 2 and set(map(str.capitalize, options)) == set(TRUE_FALSE)


def is_missing(value: object) -> bool:
    """Whether it is None, or one of the values with which pandas and NumPy fill a gap."""
    is_nan = isinstance(value, Number) and value != value
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def _text(value: object, name: str) -> str | None:
    if is_missing(value):
        return None
    if isinstance(value, str | Number):
        return str(value)
    raise FoilscoreError(f"a question's {name} must be text, not {type(value).__name__}.")


def _texts(value: object, name: str) -> tuple[str, ...]:
    is_list = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    texts = [_text(one, name) for one in (value if is_list else [value])]  # type: ignore[attr-defined]
    return tuple(text for text in texts if text is not None)


@dataclass(frozen=True)
class Skipped:
    """An item that was not scored: of another type (an essay) or, worse, malformed."""

    where: str
    why: str
    malformed: bool = False
    name: str | None = None  # its id, else the start of its stem


@dataclass
class Bank:
    """Every item of the input is in one list or the other."""

    questions: list[Question] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    places: list[int] = field(default_factory=list)  # of each question among all items, from 0
