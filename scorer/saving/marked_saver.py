"""What the savers of an LMS's formats share: an edit in terms of a question's marked-up parts."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import mode
from typing import Any

from scorer.bank.marked_question import TRUTHS, Parts, read_options
from scorer.bank.markup import Marked
from scorer.question import TRUE_FALSE, Question
from scorer.saving.edit import Edit
from scorer.saving.html_writing import TRANSLATIONS, html_of, markup_in, printable
from scorer.saving.retext import Retexted, fresh, modelled, retext
from scorer.saving.saver import Extras, Rich, Saver


class Revision:
    """An edit, part by part. A part that stays as it was is None. Options count as in the edit."""

    def __init__(self, question: Question, edit: Edit, parts: Parts) -> None:
        self.question, self.edit, self.parts = question, edit, parts
        self.places = [option.place for option in edit.options]
        self.several = bool(parts.several) or len(edit.keys) > 1
        self.keys_change = {self.places[key] for key in edit.keys} != set(question.keys)
        self.options_move = self.places != list(range(len(question.options)))
        texts = tuple(option.text for option in edit.options)
        was_statement = tuple(parts.options) == TRUTHS
        stays = was_statement and texts == TRUE_FALSE and not (self.options_move or self.several)
        self.is_statement, self.leaves_statement = stays, was_statement and not stays
        distractors = [n for n in range(len(parts.options)) if n not in question.keys]
        self._model = distractors[0] if distractors else 0
        shown, self._emphasis = read_options(parts.options)
        self._old_texts = [option.text for option in shown]
        self._label = self._old_texts[0].removesuffix(question.options[0])

    def model(self, number: int) -> int:
        """The original option that this one is, or else that it is to look like."""
        place = self.places[number]
        return self._model if place is None else place

    def stem(self, marked: Marked | None = None) -> Retexted | None:
        if self.edit.stem == self.question.stem:
            return None
        return retext(marked or self.parts.stem, printable(self.edit.stem).strip())

    def option(self, number: int, marked: Marked | None = None) -> Retexted | None:
        option, marked = self.edit.options[number], marked or self.parts.options[self.model(number)]
        text = printable(option.text).strip()
        if self._label and len(self.places) <= 26:  # letters typed into the options follow them
            text = self._label.translate({65: 65 + number, 97: 97 + number}) + text
        if option.place is None:
            return Retexted(modelled(marked, text), True)
        is_same = option.text == self.question.options[option.place]
        if is_same and not (self.leaves_statement or (self._label and number != option.place)):
            return None
        return retext(marked, text, emphasis=self._emphasis)

    def feedback(self, number: int, old: Marked) -> Marked | None:
        """`old` is the feedback of the option's model."""
        option = self.edit.options[number]
        if option.place is None:
            return fresh(Marked("", old.format), printable(option.feedback or "").strip(), [])
        if option.feedback is None or option.feedback == old.read().text:
            return None
        return retext(old, printable(option.feedback).strip()).marked

    def weights(self) -> list[float]:
        """What each option earns, in percent, where the parts' weights are."""
        old, was_right = self.parts.weights, set(self.question.keys)
        penalty = mode([weight for weight in old if weight <= 0] or [0])
        if not self.keys_change:
            return [penalty if place is None else old[place] for place in self.places]
        kept = {n: old[n] for n in range(len(old)) if n not in was_right}
        rights = [option.right for option in self.edit.options]
        credit = [penalty if place is None else kept.get(place, penalty) for place in self.places]
        if self.several and not self.parts.several:
            return shared_weights(rights, {}, several=True)
        return shared_weights(rights, dict(enumerate(credit)), several=self.several)


class MarkedSaver(Saver):
    @abstractmethod
    def parts(self, question: Question) -> Parts: ...

    def option_feedback(self, question: Question) -> Mapping[int, Marked]:
        return {}

    def details(self, question: Question) -> Extras:
        """The extras other than the parts' markup and the options' feedback."""
        return Extras()

    def extras(self, question: Question) -> Extras:
        parts = self.parts(question)
        options = {n: html_of(option) for n, option in enumerate(parts.options)}
        feedback = {n: rich(one) for n, one in self.option_feedback(question).items()}
        return replace(
            self.details(question),
            several=bool(parts.several),
            stem_html=html_of(parts.stem),
            option_html={n: source for n, source in options.items() if source},
            option_feedback={n: one for n, one in feedback.items() if one},
        )

    def losses(self, question: Question, edit: Edit) -> list[str]:
        return [] if edit.dropped else list(self._losses(self.revision(question, edit)))

    def revision(self, question: Question, edit: Edit) -> Revision:
        return Revision(question, edit, self.parts(question))

    def _losses(self, revision: Revision) -> Iterator[str]:
        feedback = self.option_feedback(revision.question)
        if stem := revision.stem():
            yield from _lost(revision.parts.stem, stem.marked, "the stem")
        for number, place in enumerate(revision.places):
            name = f"option {number + 1}"
            if place is not None and (option := revision.option(number)):
                yield from _lost(revision.parts.options[place], option.marked, name)
            old = None if place is None else feedback.get(place)
            if old and (new := revision.feedback(number, old)) and new.source:
                yield from _lost(old, new, f"the feedback of {name}")


def place_of(question: Question) -> Any:
    """Where the reader found the question in its file."""
    assert question.origin
    return question.origin.place.at


def rich(marked: Marked) -> Rich | None:
    text = marked.read().text
    return Rich(text, html_of(marked)) if text else None


def number_in(text: str) -> float | None:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def partial_credit(question: Question, weights: Sequence[float]) -> dict[int, float]:
    """The weights, in percent, that differ from those of a plain question."""
    rights = [place in question.keys for place in range(len(weights))]
    pairs = zip(weights, shared_weights(rights, {}, several=len(question.keys) > 1), strict=True)
    is_plain = all(abs(weight - usual) < 0.01 for weight, usual in pairs)
    return {} if is_plain else dict(enumerate(weights))


def shared_weights(
    rights: Sequence[bool], credit: Mapping[int, float], *, several: bool
) -> list[float]:
    """The keys share 100. A distractor has its `credit`, or else costs what a key earns where
    learners pick several, so that picking all does not pay.
    """
    share = round(100 / sum(rights), 5)
    wrong = [credit.get(n, -share * several) for n in range(len(rights))]
    return [
        share if right else min(weight, 0) if several else weight
        for right, weight in zip(rights, wrong, strict=True)
    ]


def percent(weight: float) -> str:
    return f"{weight + 0:.5f}".rstrip("0").rstrip(".").replace("-0", "0" if not weight else "-0")


def _lost(old: Marked, new: Marked, part: str) -> Iterator[str]:
    kept = markup_in(new)
    yield from (f"{kind} in {part}" for kind in markup_in(old) - kept)
    if TRANSLATIONS in kept:
        yield f"agreement between {part} and its translations, which stay as they were"
