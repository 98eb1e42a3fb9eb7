"""Edits saved in Moodle XML."""

import re
from collections.abc import Mapping
from functools import cached_property
from xml.sax.saxutils import escape, quoteattr

from scorer.bank import moodle_xml
from scorer.bank.marked_question import Parts
from scorer.bank.markup import Marked, moodle_format
from scorer.bank.moodle_xml import ALL_OR_NOTHING, answers_of, marked, old_image_tag, type_of
from scorer.bank.xml_file import Element, text_of
from scorer.question import Question
from scorer.saving.marked_saver import Revision, number_in, partial_credit, percent, place_of, rich
from scorer.saving.saver import Extras
from scorer.saving.xml_patch import Patch, XmlSaver

_CONTEXT = re.compile(r"^(?:\$\w+\$/)?(?:top(?:/|$))?")
_OTHERS = {"hint": "hints", "partiallycorrectfeedback": "feedback on a partly right answer"}


class MoodleSaver(XmlSaver):
    ITEM = "question"

    def parts(self, question: Question) -> Parts:
        return moodle_xml.parts_of(self.item(question))

    def option_feedback(self, question: Question) -> Mapping[int, Marked]:
        answers = answers_of(self.item(question))
        return {n: marked(answer.find("{*}feedback")) for n, answer in enumerate(answers)}

    def details(self, question: Question) -> Extras:
        item = self.item(question)
        shuffle = text_of(item.find("{*}shuffleanswers")).lower()
        is_weighed = type_of(item) not in ALL_OR_NOTHING
        return Extras(
            title=text_of(item.find("{*}name")),
            category=self._categories[place_of(question)],
            marks=number_in(text_of(item.find("{*}defaultgrade"))),
            tags=tuple(map(text_of, item.iterfind("{*}tags/{*}tag"))),
            shuffle=shuffle not in ("false", "0") if shuffle else None,
            weights=partial_credit(question, self.parts(question).weights) if is_weighed else {},
            feedback=rich(marked(item.find("{*}generalfeedback"))),
            feedback_if_right=rich(marked(item.find("{*}correctfeedback"))),
            feedback_if_wrong=rich(marked(item.find("{*}incorrectfeedback"))),
            others=tuple(
                what for tag, what in _OTHERS.items() if text_of(item.find(f"{{*}}{tag}/{{*}}text"))
            ),
        )

    def change(self, patch: Patch, item: Element, revision: Revision) -> None:
        if stem := revision.stem():
            _set_stem(patch, item, stem.marked)
        answers, weights = answers_of(item), revision.weights()
        if type_of(item) in ALL_OR_NOTHING:
            weights = [100 * option.right for option in revision.edit.options]
        written = [
            _answer(patch.fork(), answers[revision.model(n)], revision, n, weight)
            for n, weight in enumerate(weights)
        ]
        patch.arrange(answers if revision.is_statement else item.findall("{*}answer"), written)
        if revision.leaves_statement and type_of(item) == "truefalse":
            patch.set(item, "type", "multichoice")
        if revision.several and not revision.parts.several:
            if (single := item.find("{*}single")) is None:
                patch.precede(item.findall("{*}answer")[0], "<single>false</single>")
            else:
                patch.set_text(single, "false")

    @cached_property
    def _categories(self) -> list[str]:
        categories, category = [], ""
        for item, _ in self.items:
            if type_of(item) == "category":
                category = category_path(text_of(item.find("{*}category")))
            categories.append(category)
        return categories


def category_path(given: str) -> str:
    """A category less the course or the site that it belonged to."""
    return _CONTEXT.sub("", given.strip())


def _answer(patch: Patch, answer: Element, revision: Revision, number: int, weight: float) -> str:
    if revision.places[number] is None:
        for file in answer.iter("{*}file"):
            patch.remove(file)
    if text := revision.option(number):
        _set_field(patch, answer, text.marked)
    field = answer.find("{*}feedback")
    if feedback := revision.feedback(number, marked(field)):
        if field is not None:
            _set_field(patch, field, feedback)
        elif feedback.source:
            added = f'<feedback format="html"><text>{escape(feedback.source)}</text></feedback>'
            patch.set_inner(answer, patch.inner(answer) + added)
    if weight != revision.parts.weights[revision.model(number)]:
        patch.set(answer, "fraction", percent(weight))
        for old_style in answer.iterchildren("{*}fraction"):
            patch.set_text(old_style, percent(weight / 100))
    return patch.outer(answer)


def _set_stem(patch: Patch, item: Element, stem: Marked) -> None:
    field, tag = item.findall("{*}questiontext")[0], old_image_tag(item)
    _set_field(patch, field, stem._replace(source=stem.source.removesuffix(tag)))
    if not stem.source.endswith(tag):  # Moodle 1.9's picture no longer follows the text
        name, content = (text_of(item.find(f"{{*}}{part}")) for part in ("image", "image_base64"))
        file = f'<file name={quoteattr(name)} encoding="base64">{escape(content)}</file>'
        patch.set_inner(field, patch.inner(field) + file)
        for old in item.iterchildren("{*}image", "{*}image_base64"):
            patch.remove(old)


def _set_field(patch: Patch, field: Element, new: Marked) -> None:
    text = field.find("{*}text")
    patch.set_text(field if text is None else text, new.source)
    if moodle_format(field.get("format")) == "plain" != new.format:
        patch.set(field, "format", "html")
