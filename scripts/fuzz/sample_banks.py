"""One made-up bank of any size in every format, for timing and fuzzing the readers."""

import csv
import io
import json
import random
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence

import openpyxl

OPTIONS = ("a ribosome", "the nucleus", "two lysosomes", "H2O")


def stem(number: int) -> str:
    return f"Which part of the cell in figure {number} holds its genes?"


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def _each(template: str, size: int, before: str = "", after: str = "") -> bytes:
    items = (
        template.replace("STEM", stem(n)).replace("NUMBER", str(n)) for n in range(1, size + 1)
    )
    return (before + "".join(items) + after).encode()


def _options(template: str, right: str = "", wrong: str = "") -> str:
    return "".join(
        template.format(letter=letter, text=text, mark=right if letter == "B" else wrong)
        for letter, text in zip("ABCD", OPTIONS, strict=True)
    )


def _csv(rows: Iterable[Sequence[str]]) -> bytes:
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode()


def _xlsx(rows: Iterable[Sequence[str]]) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def _table(size: int) -> list[list[str]]:
    return [["question", *"ABCD", "key"], *([stem(n), *OPTIONS, "B"] for n in range(size))]


def _qti2(size: int) -> bytes:
    choices = _options('<simpleChoice identifier="{letter}">{text}</simpleChoice>')
    item = (
        '<assessmentItem><responseDeclaration identifier="R"><correctResponse><value>B</value>'
        "</correctResponse></responseDeclaration><itemBody><p>STEM</p><choiceInteraction "
        f'responseIdentifier="R">{choices}</choiceInteraction></itemBody></assessmentItem>'
    )
    resource = '<resource type="imsqti_item" href="NUMBER.xml"/>'
    files = {f"{n}.xml": item.replace("STEM", stem(n)).encode() for n in range(1, size + 1)}
    return zipped(files | {"imsmanifest.xml": _each(resource, size, "<manifest>", "</manifest>")})


def _word(size: int) -> bytes:
    number = '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'
    options = _options(
        "<w:p><w:r><w:rPr>{mark}</w:rPr><w:t>{letter}. {text}</w:t></w:r></w:p>", "<w:b/>"
    )
    item = f"<w:p>{number}<w:r><w:t>STEM</w:t></w:r></w:p>{options}"
    numbering = (
        '<w:numbering xmlns:w="urn:w"><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0">'
        '<w:start w:val="1"/></w:lvl></w:abstractNum><w:num w:numId="1">'
        '<w:abstractNumId w:val="0"/></w:num></w:numbering>'
    )
    document = _each(item, size, '<w:document xmlns:w="urn:w">', "</w:document>")
    return zipped({"word/document.xml": document, "word/numbering.xml": numbering})


_RECORD = json.dumps({"id": "qNUMBER", "stem": "STEM", "options": OPTIONS, "key": 1})
_LETTERED = _options("{letter}) {text}\n")
_MOODLE = (
    '<question type="multichoice"><questiontext format="html"><text><![CDATA[<p>STEM</p>]]></text>'
    "</questiontext>"
    + _options(
        '<answer fraction="{mark}"><text><![CDATA[<p>{text}</p>]]></text></answer>', "100", "0"
    )
    + "</question>\n"
)
_QTI1 = (
    '<item><presentation><mattext texttype="text/html">&lt;p>STEM&lt;/p></mattext><response_lid>'
    "<render_choice>"
    + _options('<response_label ident="{letter}"><mattext>{text}</mattext></response_label>')
    + "</render_choice></response_lid></presentation><respcondition><varequal>B</varequal>"
    "<setvar>100</setvar></respcondition></item>\n"
)
_QA4MRE = (
    "<q><q_str>STEM</q_str>" + _options("<answer {mark}>{text}</answer>", 'correct="Yes"') + "</q>"
)
_BLACKBOARD = "MC\t<p>STEM</p>" + _options("\t{text}\t{mark}", "correct", "incorrect") + "\n"
_BRIGHTSPACE = "NewQuestion,MC\nQuestionText,STEM\n" + _options(
    "Option,{mark},{text}\n", "100", "0"
)

_MARKDOWN = (
    "### Question NUMBER\n\n**STEM**\n```python\nif a:\n    b\n```\n"
    + _options("- **{letter})** {text} {mark}\n  - Feedback: *so*\n", "✅", "❌")
    + "\n<details><summary>Answer</summary>\nB) the nucleus\n</details>\n\n"
)
_QUIZ_APP = json.dumps(
    {
        "question": "STEM",
        "answers": [
            {"id": n, "text": text, "correct": n == 2} for n, text in enumerate(OPTIONS, 1)
        ],
        "correct_id": 2,
    }
)

BANKS: dict[str, Callable[[int], bytes]] = {
    "JSON": lambda size: _each(f"{_RECORD},\n", size - 1, '{"questions": [\n', f"{_RECORD}]}}"),
    "JSON Lines": lambda size: _each(f"{_RECORD}\n", size),
    "JSON of a quiz app": lambda size: _each(
        f"{_QUIZ_APP},", size - 1, '{"data": [', f"{_QUIZ_APP}]}}"
    ),
    "Moodle XML": lambda size: _each(_MOODLE, size, "<quiz>", "</quiz>"),
    "QTI 1.2": lambda size: _each(_QTI1, size, "<questestinterop>", "</questestinterop>"),
    "QTI 2 zip": _qti2,
    "QA4MRE": lambda size: _each(
        f"<reading-test>{_QA4MRE}</reading-test>", size, "<test-set>", "</test-set>"
    ),
    "GIFT": lambda size: _each(
        "::NUMBER::STEM {\n" + _options("{mark}{text}\n", "=", "~") + "}\n\n", size
    ),
    "Aiken": lambda size: _each(f"STEM\n{_LETTERED}ANSWER: B\n", size),
    "typed": lambda size: (
        _each(f"NUMBER. STEM\n{_LETTERED}\n", size) + _each("NUMBER. B\n", size, "Answers\n")
    ),
    "Markdown": lambda size: _each(_MARKDOWN, size),
    "Markdown, a table of keys": lambda size: (
        _each(f"NUMBER. STEM\n{_LETTERED}\n", size)
        + _each("| NUMBER | B |\n", size, "| Q | Key |\n|-|-|\n")
    ),
    "Markdown table": lambda size: _each(
        f"| STEM | {' | '.join(OPTIONS)} | B |\n", size, "|Question|A|B|C|D|Key|\n|-|-|-|-|-|-|\n"
    ),
    "Word": _word,
    "Blackboard": lambda size: _each(_BLACKBOARD, size),
    "Brightspace": lambda size: _each(_BRIGHTSPACE, size),
    "CSV": lambda size: _csv(_table(size)),
    "XLSX": lambda size: _xlsx(_table(size)),
}


def _letters(learners: int, size: int) -> list[list[str]]:
    chance = random.Random(0)
    header = ["learner", *(f"q{n}" for n in range(1, size + 1))]
    return [header, *([f"L{n}", *chance.choices("ABBCD", k=size)] for n in range(learners))]


def _moodle_responses(learners: int, size: int) -> bytes:
    chance, numbers = random.Random(0), range(1, size + 1)
    rows = [["Surname", *(f"{word} {n}" for n in numbers for word in ("Question", "Response"))]]
    for learner in range(learners):
        rows.append([f"L{learner}"])
        for number in chance.sample(numbers, size):
            summary = f"{stem(number)}: {'; '.join(chance.sample(OPTIONS, 4))}"
            rows[-1] += [summary, chance.choice(OPTIONS)]
    return _csv(rows)


# Each takes the number of learners and of questions, and goes with the JSON Lines bank.
RESPONSES: dict[str, Callable[[int, int], bytes]] = {
    "letters, CSV": lambda learners, size: _csv(_letters(learners, size)),
    "letters, XLSX": lambda learners, size: _xlsx(_letters(learners, size)),
    "Moodle, shuffled": _moodle_responses,
    "counts": lambda learners, size: _each(
        f"qNUMBER,1,{learners},2,3\n", size, "question,A,B,C,D\n"
    ),
}
