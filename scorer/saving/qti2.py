"""Edits saved in a QTI 2 or QTI 3 item."""

from collections.abc import Mapping
from itertools import count

from kb.errors import FoilscoreError
from scorer.bank.entry import BLANK
from scorer.bank.html_text import tag_name
from scorer.bank.marked_question import Parts
from scorer.bank.markup import Marked
from scorer.bank.qti2 import Item, attribute, find_all, hyphenated
from scorer.bank.xml_file import Element, local_name, text_of
from scorer.question import Question
from scorer.saving.marked_saver import Revision, number_in, rich
from scorer.saving.saver import Extras
from scorer.saving.xml_patch import Patch, XmlSaver

_FEEDBACK = ("feedbackinline", "feedbackblock", "modalfeedback")


class Qti2Saver(XmlSaver):
    def parts(self, question: Question) -> Parts:
        return Item(self.item(question)).parts()

    def option_feedback(self, question: Question) -> Mapping[int, Marked]:
        feedback = _feedback_by_place(Item(self.item(question)))
        return {place: Marked.within(element) for place, element in feedback.items()}

    def details(self, question: Question) -> Extras:
        item = Item(self.item(question))
        own = set(_feedback_by_place(item).values())
        general = {
            one.get("identifier", "").lower(): rich(Marked.within(one))
            for one in find_all(item.root, *_FEEDBACK)
            if one not in own
        }
        if_right = general.pop("correct", None) or general.pop("correct_fb", None)
        if_wrong = general.pop("incorrect", None) or general.pop("incorrect_fb", None)
        outcomes = {one.get("identifier"): one for one in find_all(item.root, "outcomedeclaration")}
        others = {
            "feedback that rules choose": any(general.values()),
            "partial credit": bool(find_all(item.declaration(), "mapentry")),
        }
        return Extras(
            title=item.root.get("title", ""),
            marks=number_in(text_of(outcomes.get("MAXSCORE"))),
            shuffle={"true": True, "false": False}.get(item.interactions[0].get("shuffle", "")),
            feedback_if_right=if_right,
            feedback_if_wrong=if_wrong,
            others=tuple(what for what, has in others.items() if has),
        )

    def change(self, patch: Patch, item: Element, revision: Revision) -> None:
        parts = Item(item)
        choices, feedback = parts.choices(), _feedback_by_place(parts)
        old_names = [choice.get("identifier", "") for choice in choices]
        unused = (name for n in count(len(choices) + 1) if (name := f"choice_{n}") not in old_names)
        names = [next(unused) if place is None else old_names[place] for place in revision.places]
        written = []
        for number, name in enumerate(names):
            fork, choice = patch.fork(), choices[revision.model(number)]
            own = feedback.get(revision.model(number))
            is_within = own is not None and choice in own.iterancestors()
            _change_feedback(fork if is_within else patch, own, is_within, revision, number, name)
            written.append(_choice(fork, choice, revision, number, name))
        for place in feedback.keys() - set(revision.places):
            if choices[place] not in feedback[place].iterancestors():
                patch.remove(feedback[place])
        patch.arrange(choices, written)
        _change_key(patch, parts, revision, names)
        _change_stem(patch, parts, revision)


def _feedback_by_place(item: Item) -> dict[int, Element]:
    """An option's feedback stands within it, or bears its identifier."""
    named = {one.get("identifier"): one for one in find_all(item.root, *_FEEDBACK)}
    found = {
        place: next(iter(find_all(choice, *_FEEDBACK)), named.get(choice.get("identifier")))
        for place, choice in enumerate(item.choices())
    }
    return {place: element for place, element in found.items() if element is not None}


def _change_feedback(
    patch: Patch, own: Element | None, is_within: bool, revision: Revision, number: int, name: str
) -> None:
    """`own` is the feedback of the option or, if that is new, of its model."""
    is_new = revision.places[number] is None
    new = revision.feedback(number, Marked("" if own is None else patch.inner(own), "xml"))
    if own is None or (is_new and not is_within):
        if new and new.source:
            raise FoilscoreError(
                f"{revision.question.where}: this item has no place for an option's feedback. "
                "Leave it out, or save the bank in another format."
            )
    elif new and is_new and not new.source:
        patch.remove(own)
    elif new:
        patch.set_inner(own, new.source)
        if is_new:
            patch.set(own, "identifier", name)


def _choice(patch: Patch, choice: Element, revision: Revision, number: int, name: str) -> str:
    if revision.places[number] is None:
        patch.set(choice, "identifier", name)
        if "id" in choice.attrib:
            patch.set(choice, "id", name)
    if text := revision.option(number, Marked(patch.inner(choice), "xml")):
        feedback = find_all(choice, *_FEEDBACK) if text.is_fresh else []
        is_new, given = revision.places[number] is None, revision.edit.options[number].feedback
        kept = "".join(map(patch.outer, feedback[: bool(given)] if is_new else feedback))
        patch.set_inner(choice, text.marked.source + kept)
    return patch.outer(choice)


def _change_stem(patch: Patch, item: Item, revision: Revision) -> None:
    if not (stem := revision.stem(Marked(patch.inner(item.body), "xml"))):
        return
    source, interaction = stem.marked.source, item.interactions[0]
    if stem.is_fresh:
        for prompt in find_all(interaction, "prompt"):
            patch.remove(prompt)
        if tag_name(interaction.tag) != "inlinechoiceinteraction":
            source = f"<div>{source}</div>{patch.outer(interaction)}"
        elif BLANK in source:
            source = f"<div>{source.replace(BLANK, patch.outer(interaction), 1)}</div>"
        else:
            raise FoilscoreError(
                f"{revision.question.where}: the options stand in a gap. Keep {BLANK} in the stem."
            )
        for aside in find_all(item.body, "rubricblock", *_FEEDBACK):
            is_unseen = (
                "candidate" not in aside.get("view", "candidate") or "identifier" in aside.attrib
            )
            if is_unseen and interaction not in aside.iterancestors():
                source += f"<div>{patch.outer(aside)}</div>"
    patch.set_inner(item.body, source)


def _change_key(patch: Patch, item: Item, revision: Revision, names: list[str]) -> None:
    keys = [names[key] for key in revision.edit.keys]
    values = item.key_values()
    if revision.keys_change and values:
        patch.arrange(values, [_with_text(patch.fork(), values[0], key) for key in keys])
    if revision.keys_change or revision.options_move:
        _change_mapping(patch, item, revision, names)
    if revision.keys_change:
        _change_rules(patch, item, revision, keys)
    interaction = item.interactions[0]
    if revision.several and tag_name(interaction.tag) != "choiceinteraction":
        raise FoilscoreError(f"{revision.question.where}: a gap takes one key. Mark only one.")
    if revision.several and not revision.parts.several:
        patch.set(item.declaration(), "cardinality", "multiple")
    if (
        revision.several and 0 < (number_in(attribute(interaction, "maxChoices")) or 0) < len(keys)
    ) or (revision.several and not revision.parts.several):
        patch.set(interaction, _spelled(interaction, "maxChoices"), "0")


def _change_mapping(patch: Patch, item: Item, revision: Revision, names: list[str]) -> None:
    """An option that changes sides earns what the others on its new side do."""
    if not (entries := find_all(item.declaration(), "mapentry")):
        return
    places = item.place_of([attribute(entry, "mapKey") for entry in entries])
    by_place, keys = dict(zip(places, entries, strict=True)), revision.question.keys
    by_side = {place in keys: entry for place, entry in by_place.items()}
    written = []
    for option, name in zip(revision.edit.options, names, strict=True):
        stays = option.place is not None and option.right == (option.place in keys)
        if (like := by_place.get(option.place) if stays else by_side.get(option.right)) is not None:
            fork = patch.fork()
            fork.set(like, _spelled(like, "mapKey"), name)
            written.append(fork.outer(like))
    patch.arrange(entries, written)


def _change_rules(patch: Patch, item: Item, revision: Revision, keys: list[str]) -> None:
    """Some items spell out their key in the rules that score them."""
    rules = [
        rule
        for rule in find_all(item.root, "responseif", "responseelseif")
        if any(
            "score" in one.get("identifier", "").lower()
            for one in find_all(rule, "setoutcomevalue")
        )
    ]
    names = [choice.get("identifier", "") for choice in item.choices()]
    tests = [value for rule in rules for value in find_all(rule[0], "basevalue")]
    if not (tests := [test for test in tests if text_of(test) in names]):
        return
    if revision.several:
        raise FoilscoreError(
            f"{revision.question.where}: the item's own rules score its keys. "
            "Change them in the LMS, or save the bank in another format."
        )
    old = names[revision.question.keys[0]]
    for test in tests:
        if text_of(test) in (old, keys[0]):
            patch.set_text(test, keys[0] if text_of(test) == old else old)


def _with_text(patch: Patch, element: Element, text: str) -> str:
    patch.set_text(element, text)
    return patch.outer(element)


def _spelled(element: Element, name: str) -> str:
    return hyphenated(name) if local_name(element).startswith("qti-") else name
