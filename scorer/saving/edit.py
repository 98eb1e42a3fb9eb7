"""What a teacher made of a question."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice, repeat
from typing import NamedTuple, Self

from scorer.question import MAX_OPTIONS, PICTURE, Picture, Question


@dataclass(frozen=True)
class Option:
    text: str
    place: int | None = None  # among the options of the question as it was read; None if added
    right: bool = False
    feedback: str | None = None  # None leaves its feedback as it is, and "" removes it


@dataclass(frozen=True)
class Edit:
    """A question as it shall be. An original option that none stands for is removed."""

    stem: str
    options: tuple[Option, ...]
    dropped: bool = False

    @classmethod
    def of(cls, question: Question) -> Self:
        """The edit that changes nothing, to begin from."""
        keys = question.keys
        options = (Option(text, n, n in keys) for n, text in enumerate(question.options))
        return cls(question.stem, tuple(options))

    @property
    def keys(self) -> tuple[int, ...]:
        return tuple(place for place, option in enumerate(self.options) if option.right)

    def fault(self, question: Question) -> str | None:
        """Why the question cannot be saved like this, if so."""
        if self.dropped:
            return None
        places = [option.place for option in self.options if option.place is not None]
        if len(set(places) & set(range(len(question.options)))) < len(places):
            return "two options claim one place, or a place that the question does not have"
        if not self.stem.strip():
            return "no stem: write the question"
        if len(self.options) > MAX_OPTIONS:
            return f"{len(self.options):,} options: the limit is {MAX_OPTIONS:,}"
        if not self.keys:
            return "no key: mark the right option"
        for option in self.options:
            was_empty = option.place is not None and not question.options[option.place]
            if not option.text.strip() and (option.right or not was_empty):
                return "an option is empty: write it or remove it"
        return None

    def applied_to(self, question: Question) -> Question:
        """The edited question, to be scored. It needs a key."""
        key, *more_keys = self.keys
        was_in_order = question.key is not None or self.keys != tuple(range(len(self.keys)))
        return replace(
            question,
            stem=self.stem,
            answer=self.options[key].text,
            more_answers=tuple(self.options[place].text for place in more_keys),
            distractors=tuple(option.text for option in self.options if not option.right),
            key=key if was_in_order else None,
            more_keys=tuple(more_keys) if was_in_order else (),
            pictures=tuple(self._pictures(question)) if question.pictures else (),
        )

    def _pictures(self, question: Question) -> Iterator[Picture | None]:
        of_stem, *of_options = pictures_by_part(question)
        owned = ([] if one.place is None else of_options[one.place] for one in self.options)
        texts = (self.stem, *(option.text for option in self.options))
        for text, pictures in zip(texts, (of_stem, *owned), strict=True):
            yield from islice(chain(pictures, repeat(None)), text.count(PICTURE))


Edits = Mapping[int, Edit]  # by each question's index in `Bank.questions`


class Change(NamedTuple):
    question: Question  # as it was read
    edit: Edit


def pictures_by_part(question: Question) -> list[list[Picture | None]]:
    """The pictures of the stem, then those of each option."""
    pictures = chain(question.pictures, repeat(None))
    texts = (question.stem, *question.options)
    return [list(islice(pictures, text.count(PICTURE))) for text in texts]
