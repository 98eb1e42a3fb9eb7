"""QTI 2.x items, and those of QTI 3, which only spells the same names differently."""

import re
from collections.abc import Iterator

from scorer.bank.entry import Entry, Malformed, other_type, weight_of
from scorer.bank.html_text import tag_name
from scorer.bank.marked_question import Parts, marked_question
from scorer.bank.markup import Marked
from scorer.bank.xml_file import Element, local_name, text_of, whole

_CHOICES = {"choiceinteraction": "simplechoice", "inlinechoiceinteraction": "inlinechoice"}
_NO_ANSWER = ("endattemptinteraction", "mediainteraction")
_LEADING_ZEROS = re.compile(r"(?<!\d)0+(?=\d)")
_CAPITAL = re.compile("(?=[A-Z])")


class Item:
    """Where the parts of an item stand."""

    def __init__(self, root: Element) -> None:
        self.root = root
        if not (bodies := find_all(root, "itembody")):
            raise Malformed("no stem: the item has no body")
        self.body = bodies[0]
        self.interactions = [
            element
            for element in self.body.iter()
            if (name := tag_name(element.tag)).endswith("interaction") and name not in _NO_ANSWER
        ]

    def other_type(self) -> str | None:
        if len(self.interactions) != 1:
            return "multi-part" if self.interactions else "description"
        if tag_name(self.interactions[0].tag) in _CHOICES:
            return None
        words = hyphenated(local_name(self.interactions[0])).removeprefix("qti-").split("-")
        return " ".join(words[:-1])

    def choices(self) -> list[Element]:
        return find_all(self.interactions[0], _CHOICES[tag_name(self.interactions[0].tag)])

    def declaration(self) -> Element:
        response = attribute(self.interactions[0], "responseIdentifier")
        for declaration in self.root:
            is_declaration = tag_name(declaration.tag) == "responsedeclaration"
            if is_declaration and declaration.get("identifier") == response:
                return declaration
        raise Malformed("no key: mark the right option")

    def key_values(self) -> list[Element]:
        keys = find_all(self.declaration(), "correctresponse")
        return [value for key in keys for value in find_all(key, "value")]

    def place_of(self, names: list[str]) -> list[int | None]:
        """The choice that each name means. One exporter calls answer_4 "answer_004"."""
        exact = {choice.get("identifier", ""): n for n, choice in enumerate(self.choices())}
        loose = {_LEADING_ZEROS.sub("", name): place for name, place in exact.items()}
        return [exact.get(name, loose.get(_LEADING_ZEROS.sub("", name))) for name in names]

    def parts(self) -> Parts:
        choices, declaration = self.choices(), self.declaration()
        earned = {text_of(value): 1.0 for value in self.key_values()} or {
            attribute(entry, "mapKey"): weight_of(attribute(entry, "mappedValue"))
            for entry in find_all(declaration, "mapentry")
        }
        weights = dict(zip(self.place_of(list(earned)), earned.values(), strict=True))
        return Parts(
            Marked.within(self.body),
            [Marked.within(choice) for choice in choices],
            [weights.get(place, 0) for place in range(len(choices))],
            declaration.get("cardinality") == "multiple",
        )


def read(data: bytes, name: str) -> Iterator[Entry]:
    root = whole(data, name)
    where, id = f"{name}:{root.sourceline}", root.get("identifier")
    try:
        item = Item(root)
        if kind := item.other_type():
            yield other_type(where, kind, root.get("title") or id)
        else:
            yield marked_question(where, item.parts(), "qti2", 0, id)
    except Malformed as error:
        yield error.at(where, root.get("title") or id)


def find_all(parent: Element, *names: str) -> list[Element]:
    return [element for element in parent.iter() if tag_name(element.tag) in names]


def attribute(element: Element, name: str) -> str:
    return element.get(name) or element.get(hyphenated(name), "")


def hyphenated(name: str) -> str:
    """A name of QTI 2 as QTI 3 spells it, less the "qti-" that an element's has."""
    return _CAPITAL.sub("-", name).lower()
