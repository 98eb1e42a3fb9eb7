"""Edits saved in QTI 1.2, in the manner of whichever LMS wrote the file."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count
from xml.sax.saxutils import escape, quoteattr

from scorer.bank import qti1
from scorer.bank.marked_question import Parts
from scorer.bank.markup import Marked
from scorer.bank.qti1 import BETWEEN_MATERIALS, chosen, credit, marked, materials
from scorer.bank.xml_file import Element, local_name, text_of
from scorer.question import Question
from scorer.saving.marked_saver import Revision, number_in, rich
from scorer.saving.saver import Extras
from scorer.saving.xml_patch import Patch, XmlSaver

# What each field of qti1.TYPE_FIELDS calls a question with one key, and with several.
_TYPES = {
    "question_type": ("multiple_choice_question", "multiple_answers_question"),
    "cc_profile": ("cc.multiple_choice.v0p1", "cc.multiple_response.v0p1"),
    "qmd_questiontype": ("Multiple Choice", "Multi-Select"),
    "bbmd_questiontype": ("Multiple Choice", "Multiple Answer"),
}
_MARKS = ("points_possible", "qmd_absolutescore_max", "cc_weighting", "qmd_weighting")
_IF_WRONG, _IF_RIGHT = re.compile("(?i)wrong|incorrect|_IC$"), re.compile("(?i)correct|_C$")


class Qti1Saver(XmlSaver):
    ITEM = "item"

    def parts(self, question: Question) -> Parts:
        return qti1.parts_of(self.item(question))

    def option_feedback(self, question: Question) -> Mapping[int, Marked]:
        feedback = _Processing(self.item(question)).feedback
        return {place: marked(materials(element)) for place, element in feedback.items()}

    def details(self, question: Question) -> Extras:
        item, weights = self.item(question), self.parts(question).weights
        fields, own = qti1.metadata(item), set(_Processing(item).feedback.values())
        general = {}
        for element in item.iterchildren("{*}itemfeedback"):
            if element not in own and (text := rich(marked(materials(element)))):
                ident = element.get("ident", "")
                when = False if _IF_WRONG.search(ident) else _IF_RIGHT.search(ident) and True
                general[when] = text
        marks = (number_in(text_of(fields[name])) for name in _MARKS if name in fields)
        shuffle = item.findall(".//{*}render_choice")[0].get("shuffle", "").lower()
        has_partial = any(w > 0 and n not in question.keys for n, w in enumerate(weights))
        others = {
            "hints": bool(text_of(item.find(".//{*}hint"))),
            "partial credit": has_partial,
            "the quiz's settings and groups": next(item.iterancestors("{*}assessment"), None),
        }
        return Extras(
            title=item.get("title", ""),
            category=_bank_title(item),
            marks=next((mark for mark in marks if mark and mark > 0), None),
            shuffle={"yes": True, "no": False}.get(shuffle),
            feedback=general.get(None),
            feedback_if_right=general.get(True),
            feedback_if_wrong=general.get(False),
            others=tuple(what for what, has in others.items() if has not in (None, False)),
        )

    def change(self, patch: Patch, item: Element, revision: Revision) -> None:
        if stem := revision.stem():
            _set_materials(patch, qti1.stem_materials(item), stem.marked)
        labels, processing = qti1.labels_of(item), _Processing(item)
        unused = _unused_names(processing.names)
        names = [next(unused) if n is None else processing.names[n] for n in revision.places]
        written = [
            _label(patch.fork(), labels[revision.model(n)], revision, n, name)
            for n, name in enumerate(names)
        ]
        patch.arrange([_slot(label) for label in labels], written)
        processing.change_feedback(patch, revision, names)
        processing.change_scoring(patch, revision, names)
        _change_metadata(patch, item, revision, names)


class _Processing:
    """An item's conditions, which score it and show its feedback.

    Either one condition names the `keys`, or each option has a `tariff` of its own; Blackboard
    writes both.
    """

    def __init__(self, item: Element) -> None:
        self._item, self.names = item, qti1.names_of(item)
        self._conditions = list(item.iter("{*}respcondition"))
        places = {name: place for place, name in enumerate(self.names)}
        on_one = {
            condition: places[asked[0]]
            for condition in self._conditions
            if len(asked := chosen(condition)) == len(_tests(condition)) == 1
            if asked[0] in places and condition.get("title") != "correct"
        }
        scored = {n: one for one, n in on_one.items() if one.find("{*}setvar") is not None}
        self._tariffs = scored if len(scored) > 1 else {}
        tariffs = set(self._tariffs.values())
        self._keys = [
            c for c in self._conditions if c not in tariffs and _tests(c) and credit(c) > 0
        ]
        self._own = {one: n for one, n in on_one.items() if one not in self._keys}
        self.feedback = self._feedback_by_place()
        self._own_links = {*self.names, *(one.get("ident") for one in self.feedback.values())}

    def change_feedback(self, patch: Patch, revision: Revision, names: list[str]) -> None:
        removed = set(range(len(self.names))) - set(revision.places)
        for element, owner in (*self._own.items(), *((e, n) for n, e in self.feedback.items())):
            if owner in removed:
                patch.remove(element)
        for number, (place, name) in enumerate(zip(revision.places, names, strict=True)):
            old = materials(self.feedback[place]) if place in self.feedback else []
            new = revision.feedback(number, marked(old))
            if new and old:
                _set_materials(patch, old, new)
            elif new and new.source:
                self._show_feedback(patch, name, f"{name}_fb")
                patch.insert(
                    f"<itemfeedback ident={quoteattr(f'{name}_fb')}><flow_mat><material>"
                    f"{_mattext(new.source)}</material></flow_mat></itemfeedback>",
                    after=self._item[-1],
                )
        if revision.keys_change:  # a key's own feedback must not pass to the next key
            owners = {element.get("ident"): place for place, element in self.feedback.items()}
            for link in (link for key in self._keys for link in key.iter("{*}displayfeedback")):
                if (ident := link.get("linkrefid", "")) in owners:
                    patch.remove(link)
                    if owners[ident] not in removed:
                        self._show_feedback(patch, self.names[owners[ident]], ident)

    def _show_feedback(self, patch: Patch, name: str, ident: str) -> None:
        patch.precede(
            self._conditions[0],
            f'<respcondition continue="Yes"><conditionvar>{self._test(name)}</conditionvar>'
            f'<displayfeedback feedbacktype="Response" linkrefid={quoteattr(ident)}/>'
            "</respcondition>",
        )

    def change_scoring(self, patch: Patch, revision: Revision, names: list[str]) -> None:
        options, keys = revision.edit.options, revision.question.keys
        lists_all = revision.several or any(len(_tests(key)) > 1 for key in self._keys)
        tests = [self._test(name) for name in names]
        wanted = [
            t if one.right else f"<not>{t}</not>" for t, one in zip(tests, options, strict=True)
        ]
        right = f"<and>{''.join(wanted)}</and>" if lists_all else tests[revision.edit.keys[0]]
        if self._keys and (revision.keys_change or (lists_all and revision.options_move)):
            patch.set_inner(_asked(self._keys[0]), right)
            for other in self._keys[1:]:
                patch.remove(other)
        if not self._tariffs:
            return
        if revision.several and not revision.parts.several and not self._keys:
            self._score_together(patch, self._tariffs[keys[0]], right)
            return
        ranked = sorted(self._tariffs.values(), key=credit)
        for option, name in zip(options, names, strict=True):
            if option.place is None or option.right != (option.place in keys):
                self._set_tariff(patch, option.place, name, ranked[-option.right], option.right)

    def _set_tariff(
        self, patch: Patch, place: int | None, name: str, like: Element, right: bool
    ) -> None:
        outcome = self._outcome(like) if (credit(like) > 0) == right else []
        if place in self._tariffs:
            copies = [patch.fork().outer(element) for element in outcome]
            patch.arrange(self._outcome(self._tariffs[place]), copies)
        elif outcome:
            fork, test = self._without_own_feedback(patch, like), _tests(like)[0]
            if text_of(test):
                fork.set_text(test, name)
            else:
                fork.set(test, "respident", name)
            patch.insert(fork.outer(like), after=like)

    def _score_together(self, patch: Patch, like: Element, test: str) -> None:
        """Tariffs for one choice would give full marks to whoever picks everything."""
        fork = self._without_own_feedback(patch, like)
        fork.set_inner(_asked(like), test)
        for tariff in self._tariffs.values():
            patch.set(tariff, "continue", "Yes")
            patch.arrange(self._outcome(tariff), [])
        patch.insert(
            fork.outer(like), after=max(self._tariffs.values(), key=self._conditions.index)
        )

    def _without_own_feedback(self, patch: Patch, condition: Element) -> Patch:
        fork = patch.fork()
        for link in condition.iterchildren("{*}displayfeedback"):
            if link.get("linkrefid") in self._own_links:
                fork.remove(link)
        return fork

    def _outcome(self, condition: Element) -> list[Element]:
        """What follows from a right or a wrong answer, whichever option it is."""
        results = condition.iterchildren("{*}setvar", "{*}displayfeedback")
        return [result for result in results if result.get("linkrefid") not in self._own_links]

    def _test(self, name: str) -> str:
        response = quoteattr(qti1.response_of(self._item).get("ident", ""))
        return f"<varequal respident={response}>{escape(name)}</varequal>"

    def _feedback_by_place(self) -> dict[int, Element]:
        given = {one.get("ident", ""): one for one in self._item.iterchildren("{*}itemfeedback")}
        links = [
            (place, link.get("linkrefid", ""))
            for condition, place in self._own.items()
            for link in condition.iter("{*}displayfeedback")
        ]
        uses = Counter(link for _, link in links)
        own = [(place, link) for place, link in links if uses[link] == 1]
        named = [(n, name + end) for n, name in enumerate(self.names) for end in ("", "_fb")]
        is_general = re.compile(f"{_IF_WRONG.pattern}|correct|_C$|general|_all$").search
        own = [(place, link) for place, link in own if not is_general(link)]
        return {place: given[link] for place, link in (*named, *own) if link in given}


def _tests(condition: Element) -> list[Element]:
    return list(condition.iter("{*}varequal"))


def _asked(condition: Element) -> Element:
    """Its conditionvar, which holds the tests."""
    return next(child for child in condition if _tests(child))


def _slot(label: Element) -> Element:
    """Blackboard and Brightspace wrap each label in an element of its own."""
    parent = label.getparent()
    is_wrapper = parent is not None and local_name(parent) == "flow_label" and len(parent) == 1
    return parent if is_wrapper and parent is not None else label


def _unused_names(names: list[str]) -> Iterator[str]:
    """Canvas wants numbers, and other systems names."""
    prefix = "" if all(map(str.isdecimal, names)) else f"{names[0]}_"
    taken = set(names)
    return (name for n in count(1001) if (name := f"{prefix}{n}") not in taken)


def _label(patch: Patch, label: Element, revision: Revision, number: int, name: str) -> str:
    if revision.places[number] is None:
        patch.set(label, "ident", name)
    if text := revision.option(number):
        if found := materials(label):
            _set_materials(patch, found, text.marked)
        else:
            patch.set_inner(label, f"<material>{_mattext(text.marked.source)}</material>")
    return patch.outer(_slot(label))


def _set_materials(patch: Patch, found: list[Element], new: Marked) -> None:
    olds, pieces = (one.source.split(BETWEEN_MATERIALS) for one in (marked(found), new))
    if not len(pieces) == len(olds) == len(found):
        olds, pieces = ["?"] * len(found), [new.source, *[""] * (len(found) - 1)]
    for material, old, piece in zip(found, olds, pieces, strict=True):
        if piece == old:
            continue
        if not qti1.is_text(material):
            patch.replace(material, _mattext(piece) if piece else "")
            continue
        patch.set_text(material, piece)
        is_html = new.format in ("html", "auto") and re.search("[<&]", piece)
        if is_html and qti1.declared_format(material) != "html":
            is_blackboards = local_name(material) == "mat_formattedtext"
            patch.set(
                material, *(("type", "HTML") if is_blackboards else ("texttype", "text/html"))
            )


def _mattext(source: str) -> str:
    return f'<mattext texttype="text/html">{escape(source)}</mattext>'


def _change_metadata(patch: Patch, item: Element, revision: Revision, names: list[str]) -> None:
    fields = qti1.metadata(item)
    if revision.options_move and "original_answer_ids" in fields:  # Canvas takes them in order
        patch.set_text(fields["original_answer_ids"], ",".join(names))
    becomes_several = revision.several and not revision.parts.several
    if becomes_several:
        patch.set(qti1.response_of(item), "rcardinality", "Multiple")
    if becomes_several or revision.leaves_statement:
        for name in _TYPES.keys() & fields.keys():
            patch.set_text(fields[name], _TYPES[name][revision.several])
    if len(revision.edit.keys) > 1:  # Blackboard Ultra's sign of a question with one key
        for flag in item.iterfind(qti1.ONE_KEY_FLAG):
            patch.set_text(flag, "false")


def _bank_title(item: Element) -> str:
    for bank in item.iterancestors("{*}objectbank"):
        for field in bank[0].iterchildren("{*}qtimetadatafield"):
            if text_of(field.find("{*}fieldlabel")) == "bank_title":
                return text_of(field.find("{*}fieldentry"))
    return ""
