"""Questions as the scorer takes them, whatever file they came from."""

from dataclasses import dataclass, field

MAX_OPTIONS = 1000
PICTURE = "[picture]"  # stands in a stem or an option for an image or other media
TRUE_FALSE = ("True", "False")  # the options of a statement that is to be judged


@dataclass(frozen=True)
class Picture:
    """An image that the bank itself holds."""

    media_type: str
    data: bytes = field(repr=False)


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


@dataclass(frozen=True)
class Skipped:
    """An item that was not scored: of another type (an essay) or, worse, malformed."""

    where: str
    why: str
    malformed: bool = False


@dataclass
class Bank:
    """Every item of the input is in one list or the other."""

    questions: list[Question] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    places: list[int] = field(default_factory=list)  # of each question among all items, from 0
