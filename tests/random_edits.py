"""Seeded edits of every kind, with the texts that trip formats up."""

from dataclasses import replace

from scorer.saving import Edit, Option

TEXTS = [
    "plain words",
    "a < b & c > d",
    "<b>no tag</b>",
    'say "yes", then; go',
    "x = {1: ~2} # 3",
    "=SUM(A1:A2)",
    "-3",
    "%50% off",
    "[html] or not",
    "C:\\new\\table",
    "\\(\\frac{a}{b} \\neq 1\\)",
    "Größe 水 H₂O",
    "use `a<b` here",
    "]]> &amp; &nbsp;",
    "0101",
]
STEMS = ["Two\nlines?", "Run:\n```\nif a < b:\n    go()\n\n\tstop\n```\nWhat is printed?"]


def random_edit(question, random, *, several=True, stems=STEMS):
    def reworded(text):
        words = text.split(" ")
        at = random.randrange(len(words) + 1)
        if "`" in text or "\\" in text:
            return f"{random.choice(TEXTS)} again"
        words[at : at + random.randrange(2)] = [random.choice(TEXTS)]
        return " ".join(words)

    edit = Edit.of(question)
    stem, options = edit.stem, list(edit.options)
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(options))
        text = random.choice([t for t in TEXTS if t not in (one.text for one in options)])
        match random.choice(["stem", "stem", "option", "add", "remove", "key", "keys", "move"]):
            case "stem":
                stem = reworded(stem) if random.random() < 0.7 else random.choice(stems or TEXTS)
            case "option":
                options[at] = replace(options[at], text=text)
            case "add":
                options.insert(at + random.randrange(2), Option(text))
            case "remove" if len(options) > 2 and not options[at].right:
                del options[at]
            case "key" if options[at].text:
                options = [replace(one, right=n == at) for n, one in enumerate(options)]
            case "keys" if several and options[at].text:
                options[at] = replace(options[at], right=True)
            case "move":
                options.append(options.pop(at))
    return Edit(stem, tuple(options))


def random_edits(questions, random, **options):
    """Some questions are edited, some dropped, and the first is always kept."""
    return {
        index: replace(Edit.of(question), dropped=True)
        if index and random.random() < 0.15
        else random_edit(question, random, **options)
        for index, question in enumerate(questions)
        if random.random() < 0.7
    }
