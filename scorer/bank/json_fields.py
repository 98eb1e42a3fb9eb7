"""What the fields of a JSON question are called, by quiz apps, chatbots and data sets."""

import re
from functools import lru_cache
from typing import NamedTuple

from scorer.bank.keys import KeySource
from scorer.bank.readings import ANY_WAY, Way

# Matched with a name in small letters, less its punctuation. In a role, an earlier pattern wins.
_ROLES = {
    "stem": (
        "stem|questionstem|question(text|body|content)",
        "question|q|qtext|ques",
        "prompt|input|query|ctx|goal|sentence|startphrase|problem|statement|text|title|body",
    ),
    "options": (
        "options|choices",
        "(answer|possible|multiple|all)(options|choices|answers)|(option|choice|answer)list|opts",
        "endings|alternatives|targetscores|mc1targets|candidates|variants|responses|answers",
    ),
    "distractors": (
        "distract[eo]rs|foils|(incorrect|wrong|false|other)(answers|options|choices)?",
    ),
    "id": ("id", "q(uestion)?id"),
    "type": ("type|questiontype",),
    "document": ("document", "support|article|passage|context"),
}
_KEY = re.compile(
    r"(?P<what>key|label|gold|target|cop|ans|answers?|solution|groundtruth|"
    r"(correct|right|true|gold)(ans|answer|option|choice|response|label)?s?|answerkey)"
    r"(?P<how>index|indexes|indices|idx|ids?|letter|label|key|number|num|no|position|text|value)?"
)
_SERIES = re.compile(
    r"(?P<kind>((mc|answer)?(option|choice|answer)|ans|opt|op|ending|sol|alternative|"
    r"distract[eo]r|(wrong|incorrect)(answer|option)?)?)(?P<label>[a-j]|\d\d?)"
)
_PATTERNS = {role: list(map(re.compile, patterns)) for role, patterns in _ROLES.items()}
_ANSWERS = ("answer", "correctanswer", "answerkey", "target")
_OF_DATA_SETS = ("answer", "label", "gold", "target")  # from 0, in a layout that is known
_HOW_ALONE = {"index": "index", "text": "text", "letter": "label"}  # within a key's object
_INDEXES = ("index", "indexes", "indices", "idx")

# Beside a plainer key, these more often hold something else, such as a reviewer's verdict.
VAGUE_KEYS = ("label", "gold", "target", "solution", "correct", "right")
# The fields of an option that is an object, the likeliest first.
OPTION_TEXT = (
    *("text", "answertext", "optiontext", "choicetext", "option", "answer", "choice", "content"),
    "distractor",
    *("body", "label", "value", "title", "name"),
)
OPTION_LABEL = (
    "label",
    "letter",
    "key",
    "id",
    "optionid",
    "choiceid",
    "answerid",
    "option",
    "value",
)
OPTION_FLAG = (
    *("correct", "iscorrect", "isanswer", "isright", "right", "correctanswer", "answer", "score"),
    *("fraction", "weight", "answerweight"),
)


class Fields(NamedTuple):
    """The names that one kind of record uses, the likeliest first."""

    by_role: dict[str, list[str]]
    keys: list[str]
    options: dict[str, str]  # by their labels, where each option has a field of its own
    distractors: list[str]


def plain_name(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name)[:50].lower())


@lru_cache(maxsize=256)
def fields_of(names: tuple[str, ...]) -> Fields:
    plain = {name: plain_name(name) for name in names}
    by_role = {
        role: [name for pattern in patterns for name in names if pattern.fullmatch(plain[name])]
        for role, patterns in _PATTERNS.items()
    }
    series: dict[str, dict[str, str]] = {}
    for name in names:
        if found := _SERIES.fullmatch(plain[name]):
            series.setdefault(found["kind"], {})[found["label"].upper()] = name
    wrong = [kind for kind in series if kind.startswith(("dis", "wrong", "inc"))]
    distractors = [name for kind in wrong for name in series.pop(kind).values()]
    longest = max(series.values(), key=len, default={})
    options = {label: longest[label] for label in sorted(longest, key=lambda one: one.zfill(2))}
    keys = [name for name in names if _KEY.fullmatch(plain[name])]
    if len(options) < 2 and "q" in plain.values():  # {"q": ..., "a": ...}
        keys += options.values()
    return Fields(by_role, keys, options if len(options) > 1 else {}, distractors)


@lru_cache(maxsize=256)
def key_source(name: str, is_number: bool, habit: Way | None) -> KeySource:
    """How a field may name an option. `habit` is that of the layout or data set, if it has one."""
    plain = plain_name(name)
    how = found["how"] if (found := _KEY.fullmatch(plain)) else _HOW_ALONE.get(plain)
    remedy = (
        f"give letters, or say how with --columns index={name}, position={name} or answer={name}"
    )
    habit = None if habit == "index" and plain not in _OF_DATA_SETS else habit
    ways, usual = ANY_WAY, {habit}
    if plain == "key":  # our own field, whose meaning is fixed
        remedy = "give its position, counted from 0, as a number"
        ways = frozenset[Way](("index",) if is_number else ("text", "letter"))
        ways |= {"number"} if habit == "number" else set()
        usual = set()
    elif how in ("text", "value"):
        ways = frozenset({"text"})
    elif how and how not in ("key", "label"):
        ways = ANY_WAY - {"text"}
        usual = {"index" if how in _INDEXES else "number" if how.startswith("n") else habit}
    elif plain in _ANSWERS and not is_number and habit != "number":
        usual.add("text")  # "2" in quotes, beside the option 2
    if plain in ("target", "label") or how in (
        "key",
        "label",
    ):  # data sets give a label even beside an "A"
        usual.add("letter")
    return KeySource(f'"{name}"', ways, frozenset(filter(None, usual)), remedy)
