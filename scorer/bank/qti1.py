"""QTI 1.2, as Canvas, Blackboard, Brightspace and Respondus write it."""

import html
from collections.abc import Iterator
from contextlib import suppress

from scorer.bank.entry import Entry, Malformed, is_choice_type, other_type, truth_of, weight_of
from scorer.bank.marked_question import TRUTHS, Parts, marked_question
from scorer.bank.markup import Format, Marked
from scorer.bank.xml_file import Element, elements, local_name, text_of

BETWEEN_MATERIALS = '<hr class="material"/>'
# Blackboard Ultra calls every choice question "Multiple Answer", and tells them apart by this.
ONE_KEY_FLAG = ".//{*}setvar[@variablename='single_correct_answer']"
TYPE_FIELDS = ("question_type", "cc_profile", "qmd_questiontype", "bbmd_questiontype")
_RESPONSES = [f"{{*}}response_{kind}" for kind in ("lid", "str", "num", "grp", "xy")]
_MATERIALS = [
    f"{{*}}mat{kind}"
    for kind in ("text", "emtext", "_formattedtext", "image", "audio", "video", "application")
]


def read(data: bytes, name: str) -> Iterator[Entry]:
    for number, item in enumerate(elements(data, name, "item")):
        where = f"{name}:{item.sourceline}"
        try:
            if kind := _other_type(item):
                yield other_type(where, kind, _name(item))
            else:
                id = item.get("ident") or item.get("title")
                yield marked_question(where, parts_of(item), "qti1", number, id)
        except Malformed as error:
            yield error.at(where, item.get("title") or item.get("ident"))


def parts_of(item: Element) -> Parts:
    labels = labels_of(item)
    options = [marked(materials(label)) if len(label) else _bare(label) for label in labels]
    truths = [truth_of(option.source) for option in options[:3]]
    if truths == [True, False] and _is_true_false(item):
        options = list(TRUTHS)  # Blackboard shows its "true" in the learner's language
    earned: dict[str, float] = {}
    for condition in item.iter("{*}respcondition"):
        for name in chosen(condition):
            earned[name] = max(credit(condition), earned.get(name, 0))
    several = response_of(item).get("rcardinality", "").lower() == "multiple"
    several = several and text_of(item.find(ONE_KEY_FLAG)) != "true"
    weights = [earned.get(name, 0) for name in names_of(item)]
    return Parts(marked(stem_materials(item)), options, weights, several)


def response_of(item: Element) -> Element:
    return next(item.iter(*_RESPONSES))


def labels_of(item: Element) -> list[Element]:
    return list(response_of(item).iter("{*}response_label"))


def names_of(item: Element) -> list[str]:
    """What the conditions call each option.

    Blackboard Ultra gives an edited option a new ident, and goes on scoring it by its old one. Its
    condition for the right answer lists all the options in their order.
    """
    idents = [label.get("ident", "").strip() for label in labels_of(item)]
    for condition in item.iterfind(".//{*}respcondition[@title='correct']"):
        listed = [text_of(test) for test in condition.iter("{*}varequal")]
        shared = set(listed) & set(idents)
        if len(set(listed)) == len(listed) == len(idents) and all(
            old == new or not {old, new} & shared for old, new in zip(listed, idents, strict=True)
        ):
            return listed
    return idents


def chosen(condition: Element) -> list[str]:
    """The options that a condition asks to be chosen."""
    tests = condition.iter("{*}varequal")
    asked = (test for test in tests if next(test.iterancestors("{*}not"), None) is None)
    # Blackboard's partial credit names the option in the attribute instead.
    return [text_of(test) or test.get("respident", "") for test in asked]


def credit(condition: Element) -> float:
    if condition.get("title", "").lower() == "correct":  # Blackboard, whose score is "SCORE.max"
        return 100
    for change in condition.iter("{*}setvar"):
        if change.get("action", "").lower() in ("", "set", "add"):
            amount = text_of(change)
            if "incorrect" not in (amount + change.get("varname", "")).lower():
                return 100 if amount[:1].isalpha() else weight_of(amount)
    return 0


def metadata(item: Element) -> dict[str, Element]:
    """The element that holds each field's value."""
    fields = {local_name(field): field for field in item.iterfind("{*}itemmetadata/*")}
    for field in item.iter("{*}qtimetadatafield", "{*}qti_metadatafield"):
        if (entry := field.find("{*}fieldentry")) is not None:
            fields[text_of(field.find("{*}fieldlabel"))] = entry
    return fields


def stem_materials(item: Element) -> list[Element]:
    return [
        material
        for presentation in item.iterchildren("{*}presentation")
        for material in materials(presentation)
        if next(material.iterancestors("{*}response_label"), None) is None
    ]


def materials(parent: Element) -> list[Element]:
    """The texts and media in it. Of texts that are all empty, the first."""
    found = list(parent.iter(*_MATERIALS))
    if len(found) == 1 and is_text(found[0]):
        return found
    filled = [
        one for one in found if text_of(one) or len(one) or (one.get("uri") and not is_text(one))
    ]
    return filled or [one for one in found if is_text(one)][:1]


def is_text(material: Element) -> bool:
    return "text" in local_name(material)


def marked(materials: list[Element]) -> Marked:
    parts = [_material(material) for material in materials]
    if len(parts) == 1:
        return parts[0]
    return Marked(BETWEEN_MATERIALS.join(map(_as_html, parts)))


def _material(material: Element) -> Marked:
    if not is_text(material):
        link = material.get("uri") or f"data:;base64,{''.join(text_of(material).split())}"
        return Marked(f'<img src="{html.escape(link)}"/>')
    if len(material):
        return Marked(Marked.within(material).source)
    return Marked(material.text or "", declared_format(material))


def declared_format(material: Element) -> Format:
    kind = (material.get("texttype") or material.get("type") or "").lower()
    return "plain" if "plain" in kind else "html" if "html" in kind else "auto"


def _as_html(part: Marked) -> str:
    read = part.read()
    return html.escape(read.text).replace("\n", "<br/>") if read.tree is None else part.source


def _bare(label: Element) -> Marked:
    return Marked(label.text or "", "plain")


def _declared_type(item: Element) -> str:
    fields = metadata(item)
    kind = next((text_of(fields[name]) for name in TYPE_FIELDS if name in fields), "")
    return kind.removeprefix("cc.").removesuffix(".v0p1").removesuffix("_question")


def _is_true_false(item: Element) -> bool:
    return _declared_type(item).lower().replace("_", "/") == "true/false"


def _other_type(item: Element) -> str | None:
    kind = _declared_type(item)
    if kind and not is_choice_type(kind) and not _is_true_false(item):
        return kind
    responses = list(item.iter(*_RESPONSES))
    if not responses and kind:
        raise Malformed("no options: list the answer and its distractors")
    if len(responses) != 1:
        return "multi-part" if responses else "description"
    if responses[0].find(".//{*}render_choice") is None:
        return "free-response"
    return "ordering" if responses[0].get("rcardinality", "").lower() == "ordered" else None


def _name(item: Element) -> str:
    """The stem, since Canvas titles every item "Question"."""
    with suppress(Malformed):
        return marked(stem_materials(item)).read().text or item.get("title", "")
    return item.get("title", "")
