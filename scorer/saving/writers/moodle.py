"""Moodle XML and GIFT, as Moodle's importers read them."""

import base64
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from scorer.bank.pictures import MOODLE_FILES
from scorer.bank.xml_file import Element
from scorer.saving.exported import Exported, html_for
from scorer.saving.gift import escaped, guard, sign
from scorer.saving.html_writing import printable
from scorer.saving.marked_saver import percent
from scorer.saving.saver import Rich
from scorer.saving.writers import Writer, document, maker, with_files

E = maker()

# An import stops at any other grade, unless it is told to take the nearest.
_GRADES = {100 * part / whole for whole in (1, 2, 3, 4, 5, 6, 10) for part in range(whole + 1)}
_GRADES |= {100 / whole for whole in (7, 8, 9, 20)}
_ODD_GRADES = "grades that Moodle does not list, which become the nearest that it does"
_GIFT_LACKS = {"marks", "the fixed order of options", "feedback on a right or wrong answer"}


def write_xml(questions: Sequence[Exported], title: str) -> bytes:
    quiz = E.quiz()
    for category, question in _categorised(questions):
        if category:
            quiz.append(E.question(E.category(E.text(category)), type="category"))
        quiz.append(_question(question))
    return document(quiz)


def write_gift(questions: Sequence[Exported], title: str) -> bytes:
    blocks = []
    for category, question in _categorised(questions):
        blocks += [f"$CATEGORY: {category}"] * bool(category) + [_gift_question(question)]
    return ("\n\n".join(blocks) + "\n").encode()


def _categorised(questions: Sequence[Exported]) -> Iterator[tuple[str, Exported]]:
    """Each question, with its category where that changes."""
    current = ""
    for question in questions:
        category = _line(question.extras.category) or (current and "Uncategorised")
        yield f"$course$/top/{category}" if category != current else "", question
        current = category


def _grades(question: Exported) -> list[float]:
    def nearest(weight: float) -> float:
        grade = min(_GRADES, key=lambda grade: abs(grade - abs(weight)))
        return round(grade if weight >= 0 else -grade, 5)

    return [weight if weight in (0, 100) else nearest(weight) for weight in question.weights]


def _lacks(question: Exported) -> set[str]:
    pairs = zip(question.weights, _grades(question), strict=True)
    is_odd = any(abs(weight - grade) > 0.01 for weight, grade in pairs)
    return {_ODD_GRADES} if is_odd else set()


def _line(text: str) -> str:
    return " ".join(printable(text).split())


def _is_statement(question: Exported) -> bool:
    """Moodle's true/false type has no feedback but the general one and the options' own."""
    extras = question.extras
    return question.is_statement and not (extras.feedback_if_right or extras.feedback_if_wrong)


def _question(question: Exported) -> Element:
    extras, is_statement = question.extras, _is_statement(question)
    element = E.question(
        E.name(E.text(_line(question.title) or _line(question.stem.text)[:80])),
        _field("questiontext", question.stem),
        _field("generalfeedback", extras.feedback),
        E.defaultgrade(percent(1 if extras.marks is None else extras.marks)),
        E.idnumber(_line(question.second_name)),
        type="truefalse" if is_statement else "multichoice",
    )
    if not is_statement:
        element.append(E.single(str(not question.several).lower()))
        element.append(E.shuffleanswers(str(bool(extras.shuffle)).lower()))
        element.append(E.answernumbering("abc"))
        element.append(_field("correctfeedback", extras.feedback_if_right))
        element.append(_field("incorrectfeedback", extras.feedback_if_wrong))
    for choice, grade in zip(question.choices, _grades(question), strict=True):
        answer = _field("answer", Rich(choice.text.text.lower()) if is_statement else choice.text)
        answer.set("fraction", percent(grade))
        answer.append(_field("feedback", choice.feedback))
        element.append(answer)
    if extras.tags:
        element.append(E.tags(*(E.tag(E.text(_line(tag))) for tag in extras.tags)))
    return element


def _field(tag: str, text: Rich | None) -> Element:
    files: dict[str, bytes] = {}
    source = with_files(
        html_for(text) if text else "", files, lambda n: f"{MOODLE_FILES}/{quote(n)}"
    )
    field = E(tag, E.text(source), format="html")
    for name, data in files.items():
        field.append(
            E.file(base64.b64encode(data).decode(), name=name, path="/", encoding="base64")
        )
    return field


def _gift_question(question: Exported) -> str:
    extras = question.extras
    notes = [("id", question.second_name), *(("tag", tag) for tag in extras.tags)]
    noted = [f"[{kind}:" + _line(text).replace("]", r"\]") + "]" for kind, text in notes if text]
    is_html = any(html_for(text) != text.text for text in question.texts())

    def typed(text: Rich | None, before: str = "") -> str:
        source = html_for(text) if text else ""
        return source and before + guard(source, "html" if is_html else "auto") + escaped(source)

    if question.is_statement:
        wrong, right = sorted(question.choices, key=lambda choice: choice.right)
        if_right = typed(right.feedback, "#")
        if_wrong = typed(wrong.feedback, "#") or "#" * bool(if_right)
        answers = [right.text.text.upper() + if_wrong + if_right]
    else:
        answers = [
            sign(grade, several=question.several) + typed(one.text) + typed(one.feedback, "#")
            for one, grade in zip(question.choices, _grades(question), strict=True)
        ]
    lines = [*answers, *filter(None, [typed(extras.feedback, "####")])]
    comment = f"// {' '.join(noted)}\n" if noted else ""
    title = f"::{escaped(_line(question.title))}::" if question.title else ""
    stem = f"[html]{escaped(html_for(question.stem))}" if is_html else typed(question.stem)
    return f"{comment}{title}{stem} {{\n" + "".join(f"\t{line}\n" for line in lines) + "}"


XML = Writer(write_xml, lambda one: _lacks(one) | one.features() & {"reference texts"}, True)
GIFT = Writer(write_gift, lambda one: XML.lacks(one) | one.features() & _GIFT_LACKS, True)
