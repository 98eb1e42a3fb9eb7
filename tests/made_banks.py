"""Random banks, written in the layouts that people and programs use."""

import csv
import io
import json
import zipfile
from typing import NamedTuple
from xml.sax.saxutils import escape

import openpyxl
from openpyxl.styles import Font

LETTERS = "ABCDEFGH"
WORDS = ("liver", "a frog", "E. coli", "Rome, Italy", "the “Sun”", "x = 1", "café", "f(x)", "a[x]")
WORDS += ("2*3", "50%", 'say "no"', "Answer sheets", "-5 °C", "iron", "B cells", "true love", "1.5")
LOOK_ALIKES = (tuple("ABCDOK"), tuple("012345"), ("a", "an", "the", "b", "c", "some"))


class Made(NamedTuple):
    stem: str
    options: list[str]
    keys: tuple[int, ...]


def random_bank(chance, tricky):
    """With `tricky`, some options look like letters or numbers, so that keys may read two ways."""
    bank = []
    for number in range(chance.randint(1, 6)):
        pool = chance.choice(LOOK_ALIKES) if tricky and chance.random() < 0.4 else WORDS
        options = chance.sample(pool, chance.randint(3, 5))
        is_several = pool is WORDS and chance.random() < 0.15
        stem = f"{'Which are' if is_several else 'What is'} like {chance.choice(WORDS)} {number}?"
        keys = tuple(sorted(chance.sample(range(len(options)), 1 + is_several)))
        bank.append(Made(stem, options, keys))
    return bank


def _key(made, way):
    names = {
        "letter": lambda n: LETTERS[n],
        "small": lambda n: LETTERS[n].lower(),
        "both": lambda n: f"{LETTERS[n]}) {made.options[n]}",
        "text": lambda n: made.options[n],
        "number": lambda n: n + 1,
        "index": lambda n: n,
    }
    return [names[way](key) for key in made.keys]


def _joined(made, way):
    return ("; " if way in ("text", "both") else ", ").join(map(str, _key(made, way)))


def typed(chance, bank):
    heading = chance.choice(
        ["{n}. {stem}", "Q{n}: {stem}", "### Question {n}\n\n{stem}\n", "**{n}. {stem}**"]
    )
    option = chance.choice(["{L}) {text}", "  {l}. {text}", "- **{L}.** {text}", "({l}) {text}"])
    way, how = chance.choice(["letter", "small", "both", "text"]), chance.randrange(3)
    line = chance.choice(
        ["Answer: {}", "\n**Correct answer:** {}", "> Ans. {}\n> It is.", "*Key: {}*"]
    )
    right = chance.choice([option + " ✅", "*{L}) {text}", "**{L}) {text}**", "- [x] {text}"])
    if how == 1:
        option = {"*{": "{L}) {text}", "**": "{L}) {text}", "- ": "- [ ] {text}"}.get(
            right[:2], option
        )
        option = right.removesuffix(" ✅") if right.endswith("✅") else option
    note, lines = chance.choice(["", "", "\nFeedback: Think of {n}."]), ["# Quiz", ""]
    for n, made in enumerate(bank, 1):
        lines.append(heading.format(n=n, stem=made.stem))
        for place, (letter, text) in enumerate(zip(LETTERS, made.options, strict=False)):
            layout = right if how == 1 and place in made.keys else option
            lines.append((layout + note).format(L=letter, l=letter.lower(), text=text, n=place))
        lines += [line.format(_joined(made, way))] * (how == 0) + [""]
    if how == 2:
        keys = [(n, _joined(made, way)) for n, made in enumerate(bank, 1)]
        table = ["| Question | Answer |", "|---|---|", *(f"| {n} | {key} |" for n, key in keys)]
        listed = [f"{n}. {key}" for n, key in keys]
        crowded = ["   ".join(listed)] if way in ("letter", "small") else listed
        lines += ["## Answer key", "", *chance.choice([table, listed, crowded])]
    return _encoded(chance, "\n".join(lines) + "\n")


def aiken(chance, bank):
    blocks = (
        [
            made.stem,
            *map("{}. {}".format, LETTERS, made.options),
            f"ANSWER: {_joined(made, 'letter')}",
        ]
        for made in bank
    )
    return _encoded(chance, chance.choice(["\n", "\n\n"]).join(map("\n".join, blocks)))


def _encoded(chance, text):
    text = text.replace("\n", chance.choice(["\n", "\r\n"]))
    return text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))


def _rows(chance, bank, ways):
    way, label = chance.choice(ways), chance.choice(["{L}", "Option {L}", "choice_{n}"])
    header = [label.format(L=letter, n=n) for n, letter in enumerate(LETTERS[:5], 1)]
    key = {"index": ["correct_index"], "bold": []}.get(way, [chance.choice(["Answer", "Correct"])])
    rows = [["Question", *header, *key, "Topic"]]
    for made in bank:
        options = [*made.options, "", ""][:5]
        rows.append([made.stem, *options, *(_joined(made, way) for _ in key), "a, b"])
    return rows, way


def sheet(chance, bank):
    rows, _ = _rows(chance, bank, ["letter", "both", "text", "number", "index"])
    quoting = chance.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
    writer = csv.writer(
        text := io.StringIO(), delimiter=chance.choice(",;\t"), quoting=quoting, lineterminator="\n"
    )
    writer.writerows(rows)
    return _encoded(chance, text.getvalue())


def pipe_table(chance, bank):
    header, *rows = _rows(chance, bank, ["letter", "text"])[0]
    lines = (f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))
    return "".join(lines).encode()


def workbook(chance, bank):
    rows, way = _rows(chance, bank, ["letter", "text", "number", "bold"])
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([cell or None for cell in row])
    for number, made in enumerate(bank if way == "bold" else (), 2):
        for key in made.keys:
            book.active.cell(number, key + 2).font = Font(bold=True)
    book.create_sheet("Notes").append(["Keep me"])
    book.save(data := io.BytesIO())
    return data.getvalue()


def _record(made, shape, field, way):
    texts, keys = made.options, _key(made, way)
    key = {field: keys if len(keys) > 1 else keys[0]}
    lettered = dict(zip(LETTERS, texts, strict=False))
    flags = [place in made.keys for place in range(len(texts))]
    answers = _key(made, "text")
    return {"question": made.stem, "weight": 1.5} | {
        "list": {"options": texts} | key,
        "labelled": {"options": list(map("{}) {}".format, LETTERS, texts))} | key,
        "map": {"options": lettered} | key,
        "fields": {f"option_{letter.lower()}": text for letter, text in lettered.items()} | key,
        "parallel": {"choices": {"text": texts, "label": list(lettered)}} | key,
        "ids": {
            "options": [{"id": 11 + n, "text": text} for n, text in enumerate(texts)],
            "correct_id": [11 + n for n in made.keys],
        },
        "flags": {
            "answers": [{"text": t, "isCorrect": f} for t, f in zip(texts, flags, strict=True)]
        },
        "scores": {"target_scores": dict(zip(texts, map(int, flags), strict=True))},
        "unordered": {
            "answer": answers if len(answers) > 1 else answers[0],
            "distractors": [text for text in texts if text not in answers],
        },
    }[shape]


def records(chance, bank):
    shapes = [
        "list",
        "labelled",
        "map",
        "fields",
        "parallel",
        "ids",
        "flags",
        "scores",
        "unordered",
    ]
    shape = chance.choice(shapes)
    field, way = chance.choice(
        [("key", "index"), ("answer", "index"), ("answer", "text"), ("answer", "letter")]
        + [("correct", way) for way in ("index", "number", "both")]
    )
    found = [_record(made, shape, field, way) for made in bank]
    style = {"ensure_ascii": chance.random() < 0.5}
    if chance.random() < 0.3:
        return _encoded(chance, "".join(json.dumps(one, **style) + "\n" for one in found))
    by_id = {f"q{number}": one for number, one in enumerate(found)}
    value = chance.choice([found, {"title": "Quiz", "data": {"items": found}}, {"quiz": by_id}])
    return _encoded(chance, json.dumps(value, indent=chance.choice([None, 2]), **style))


def word(chance, bank):
    look = chance.choice(["<w:b/>", '<w:shd w:fill="FFFF00"/>', '<w:color w:val="C00000"/>', ""])
    way, grey = chance.choice(["letter", "both", "text"]), '<w:color w:val="202124"/>'
    gap = chance.choice(["</w:p><w:p>", "<w:r><w:br/></w:r>"])

    def run(text, style=""):
        style = style or grey * (chance.random() < 0.3)
        struck = "<w:r><w:rPr><w:strike/></w:rPr><w:t>C</w:t></w:r>" * (chance.random() < 0.2)
        return f"<w:r><w:rPr>{style}</w:rPr><w:t>{escape(text)}</w:t></w:r>{struck}"

    runs = []
    for n, made in enumerate(bank, 1):
        runs.append(run(f"{n}. {made.stem}"))
        for place, text in enumerate(made.options):
            runs.append(run(f"{LETTERS[place]}) {text}", look * (place in made.keys)))
        runs += [run(f"Answer: {_joined(made, way)}")] * (not look)
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        body = f'<w:document xmlns:w="urn:w"><w:p>{gap.join(runs)}</w:p></w:document>'
        archive.writestr("word/document.xml", body)
    return data.getvalue()


SAVED = (typed, aiken, sheet, pipe_table, workbook, records)
WRITERS = (*SAVED, word)
