"""Moodle XML."""

import html
from collections.abc import Iterator
from urllib.parse import quote

from scorer.bank.entry import Entry, Malformed, other_type, weight_of
from scorer.bank.marked_question import TRUTHS, Parts, marked_question
from scorer.bank.markup import Marked, moodle_format
from scorer.bank.pictures import MOODLE_FILES
from scorer.bank.xml_file import Element, elements, text_of

ALL_OR_NOTHING = ("multichoiceset", "oumultiresponse")  # plugins, whose every key has 100
_CHOICE_TYPES = ("multichoice", "truefalse", *ALL_OR_NOTHING)


def read(data: bytes, name: str) -> Iterator[Entry]:
    for number, element in enumerate(elements(data, name, "question")):
        where, kind = f"{name}:{element.sourceline}", type_of(element)
        title = text_of(element.find("{*}name"))
        if kind in _CHOICE_TYPES:
            id = text_of(element.find("{*}idnumber")) or title
            try:
                yield marked_question(where, parts_of(element), "moodle", number, id)
            except Malformed as error:
                yield error.at(where, id)
        elif kind != "category":
            yield other_type(where, kind, title)


def type_of(question: Element) -> str:
    return question.get("type", "untyped").lower()


def parts_of(question: Element) -> Parts:
    stem, answers = marked(question.find("{*}questiontext")), answers_of(question)
    if image := text_of(question.find("{*}image")):  # Moodle 1.9 kept a picture apart
        source = html.escape(stem.source) if stem.format == "plain" else stem.source
        stem = Marked(
            source + old_image_tag(question),
            "auto" if stem.format == "plain" else stem.format,
            {**stem.files, image: text_of(question.find("{*}image_base64"))},
        )
    weights = [weight_of(a.get("fraction") or text_of(a.find("{*}fraction"))) for a in answers]
    if type_of(question) == "truefalse" and len(answers) == 2:
        return Parts(stem, TRUTHS, weights, several=False)
    single = text_of(question.find("{*}single")).lower() not in ("false", "0")
    several = not single or type_of(question) in ALL_OR_NOTHING
    return Parts(stem, [marked(answer) for answer in answers], weights, several)


def answers_of(question: Element) -> list[Element]:
    answers = question.findall("{*}answer")
    if type_of(question) == "truefalse":  # in other words than these, the true one comes first
        answers.sort(key=lambda answer: marked(answer).source.strip().lower() == "false")
    return answers


def old_image_tag(question: Element) -> str:
    image = text_of(question.find("{*}image"))
    return f' <img src="{MOODLE_FILES}/{quote(image)}"/>' if image else ""


def marked(field: Element | None) -> Marked:
    if field is None:
        return Marked("")
    text, files = None, {}
    for child in field.iterchildren("{*}text", "{*}file"):
        if name := child.get("name"):
            files[(child.get("path", "") + name).lstrip("/")] = child.text or ""
        elif text is None:
            text = child
    if text is not None and len(text):  # HTML that someone typed without CDATA
        return Marked(Marked.within(text).source, "html", files)
    source = (field if text is None else text).text or ""
    return Marked(source, moodle_format(field.get("format")), files)
