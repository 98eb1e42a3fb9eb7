"""One JSON object as questions, in our own layout or in that of a quiz app or a data set."""

import html
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from scorer.bank.columns import KEY_ROLES, Headers, named_source
from scorer.bank.entry import (
    Malformed,
    is_choice_type,
    is_select_all_type,
    is_true_false_type,
    malformed,
    other_type,
    truth_of,
    without_labels,
)
from scorer.bank.json_fields import (
    OPTION_LABEL,
    OPTION_TEXT,
    VAGUE_KEYS,
    Fields,
    fields_of,
    key_source,
)
from scorer.bank.json_options import (
    FieldPath,
    OptionField,
    Record,
    entries_at,
    flagged,
    has_half_emoji,
    inner_path,
    listed_options,
    option_text,
    text_at,
    value_at,
)
from scorer.bank.keys import TRUTH, Statement, Unsettled
from scorer.bank.readings import Options, Way, is_label
from scorer.question import TRUE_FALSE, Origin, Skipped

_LETTERED = re.compile(r"\s\(?A[.)] .{1,999}\s\(?B[.)] ", re.IGNORECASE)
_ANSWER, _OWN_KEY = OptionField(("answer",), ("answer",)), key_source("key", True, None)
_HINT = "or name the fields, as in --columns stem=frage,options=antworten,key=richtig"


class JsonPlace(NamedTuple):
    """Where a question's parts stand in the record that begins at `offset` of the text."""

    offset: int
    stem: FieldPath
    options: list[OptionField]  # none for a true/false question that only has an answer
    statements: list[Statement]
    answer: FieldPath | None = None  # where the options have no order
    distractors: FieldPath | None = None  # their list, if they have one
    is_escaped: bool = False  # Open Trivia DB writes HTML entities


def read_record(
    record: object, where: str, headers: Headers, document: str | None = None, offset: int = 0
) -> Iterator[Unsettled | Skipped]:
    """The questions of one object; `document` serves those that have none."""
    if not isinstance(record, dict):
        yield malformed(where, 'not a question: write {"stem": ..., "answer": ..., ...}')
        return
    if not headers and (draft := _plain_draft(record, where, offset)):
        draft.document = draft.document or document
        yield draft
        return
    reader = _Reader(record, where, headers, offset)
    for number in range(len(record["questions"])) if is_race_passage(record) else [None]:
        try:
            found = reader.question() if number is None else reader.of_passage(number)
            if isinstance(found, Unsettled):
                found.document = document_of(record, headers) or document
            yield found
        except Malformed as error:
            name = value_at(record, reader.path("id") or reader.path("stem"))
            yield error.at(where, name if isinstance(name, str) and name.isprintable() else None)


def _plain_draft(record: Record, where: str, offset: int) -> Unsettled | None:
    """Our own two layouts, filled with plain text, need no search for their fields."""
    names = record.keys() - {"id", "document"}
    if names == {"stem", "options", "key"} and type(record["key"]) is int:
        name, answers = "options", []
    elif names == {"stem", "answer", "distractors"}:
        name, answers = "distractors", [record["answer"]]
    else:
        return None
    if type(listed := record[name]) is not list or not listed:
        return None
    values = [record["stem"], record.get("id", ""), record.get("document", ""), *answers, *listed]
    if {*map(type, values)} != {str} or not all(answers) or has_half_emoji("".join(values)):
        return None
    stem, id, document, *texts = map(str.strip, values)
    fields = listed_options(record, (name,))
    draft = Unsettled(where, stem, Options(texts if answers else without_labels(texts)), id=id)
    if answers:
        fields.insert(0, _ANSWER)
        place = JsonPlace(offset, ("stem",), fields, [], _ANSWER.entry, (name,))
        draft.marked, draft.several, draft.is_ordered = (0,), True, False
    else:
        draft.statements.append(Statement([str(record["key"])], _OWN_KEY, ("key",)))
        place = JsonPlace(offset, ("stem",), fields, draft.statements)
    draft.document, draft.origin = document, Origin("json", place)
    return draft


def is_race_passage(record: Record) -> bool:
    """RACE keeps a passage's stems, options and keys in parallel lists."""
    names = ("questions", "options", "answers")
    return names[0] in record and all(isinstance(record.get(name), list) for name in names)


def is_question(record: Record, headers: Headers) -> bool:
    """Whether it is a question, and not something that holds questions."""
    reader = _Reader(record, "", headers, 0)
    if not (stem := reader.path("stem")):
        return is_race_passage(record)
    options = reader.path("options") or reader.path("distractors") or reader.fields.options
    # With a key alone, {"text": ..., "correct": ...} is an option.
    return bool(
        options or (stem not in (("text",), ("title",), ("body",)) and reader.key_paths(None))
    )


def document_of(record: Record, headers: Headers) -> str | None:
    """Only our own field must be text: "context" may mean anything in a stranger's file."""
    for name in headers.get("document") or fields_of(tuple(record)).by_role["document"]:
        if (found := record.get(name)) and (isinstance(found, str) or name == "document"):
            return text_at(record, (name,)) or None
    return None


class _Reader:
    def __init__(self, record: Record, where: str, headers: Headers, offset: int) -> None:
        self._record, self._where, self._headers, self._offset = record, where, headers, offset
        self.fields: Fields = fields_of(tuple(record))

    def path(self, role: str) -> FieldPath | None:
        """The first field of that role that has a value."""
        if role in self._headers:
            named = self._named(role)[0]
            return None if value_at(self._record, named) is None else named
        record = self._record
        if role in ("stem", "options") and isinstance(inner := record.get("question"), dict):
            for name in fields_of(tuple(inner)).by_role[role]:  # as in ARC's original files
                return "question", name
        for name in self.fields.by_role[role]:
            if record[name] is not None:
                return (name,)
        return None

    def _named(self, role: str) -> list[FieldPath]:
        """The fields that --columns names, where "a.b" is the field b of the object a."""
        names = (name.strip() for name in self._headers[role])
        return [(name,) if name in self._record else tuple(name.split(".")) for name in names]

    def key_paths(self, taken: FieldPath | None) -> list[tuple[FieldPath, str]]:
        """The fields that may give the key, each with the role that --columns gave it."""
        roles = [role for role in self._headers if role in KEY_ROLES]
        paths = [(self._named(role)[0], role) for role in roles]
        paths = paths or [((name,), "") for name in self.fields.keys if (name,) != taken]
        paths = [one for one in paths if value_at(self._record, one[0]) not in (None, "", [])]
        return [one for one in paths if one[0][0] not in VAGUE_KEYS] or paths

    def of_passage(self, number: int) -> Unsettled:
        options = listed_options(self._record, ("options", number))
        draft = self._draft(("questions", number), options, [(("answers", number), "")], "letter")
        draft.id = draft.id and f"{draft.id}-{number + 1}"
        return draft

    def question(self) -> Unsettled | Skipped:
        record, stem, listed = self._record, self.path("stem"), self.path("options")
        if stem is None:
            raise Malformed(f'no stem: give the question as "stem", {_HINT}')
        distractors = self._distractors()
        if distractors is not None and listed == ("answers",):
            listed = None
        options = self._options(listed, has_distractors=bool(distractors))
        keys = self.key_paths(listed if options else None)
        if options:
            return self._draft(stem, options, keys, self._habit(listed, options))
        kind = value_at(record, self.path("type"))
        is_other = isinstance(kind, str) and not is_choice_type(kind, default=True)
        if not distractors and is_other and not is_true_false_type(kind):
            return other_type(self._where, kind, self._id() or text_at(record, stem))
        if not keys:
            raise Malformed(
                f'no answer: give "answer" and "distractors", or "options" and "key", {_HINT}'
            )
        if not distractors and truth_of(str(value_at(record, keys[0][0]))) is not None:
            statements = [Statement([text_at(record, keys[0][0])], TRUTH, keys[0][0])]
            return self._finished(stem, [], Options(TRUE_FALSE), statements)
        return self._unordered(stem, [path for path, _ in keys], distractors or [])

    def _options(self, listed: FieldPath | None, has_distractors: bool) -> list[OptionField]:
        if len(self._headers.get("options", ())) > 1:
            return [OptionField(path, path) for path in self._named("options")]
        if listed:
            return listed_options(self._record, listed)
        own = {} if has_distractors else self.fields.options
        given = ((label, name) for label, name in own.items() if self._record[name] is not None)
        return [OptionField((name,), (name,), label) for label, name in given]

    def _distractors(self) -> list[FieldPath] | None:
        if len(self._headers.get("distractors", ())) > 1:
            return self._named("distractors")
        if listed := self.path("distractors"):
            entries = entries_at(self._record, listed)
        else:
            entries = [(name,) for name in self.fields.distractors]
        given = [entry for entry in entries if value_at(self._record, entry) is not None]
        return given if entries else None

    def _habit(self, listed: FieldPath | None, options: list[OptionField]) -> Way | None:
        if options[0].label.isdecimal() and listed:  # the options' own ids
            return "number"
        if "example_id" in self._record:  # RACE
            return "letter"
        if options[0].label in ("0", "1") and "label" not in self._record:
            return "number"
        is_known = listed in (("endings",), ("choices",)) or "stem" in self._record
        return "index" if is_known else None

    def _id(self) -> str:
        return text_at(self._record, self.path("id"))

    def _draft(
        self,
        stem: FieldPath,
        options: list[OptionField],
        keys: list[tuple[FieldPath, str]],
        habit: Way | None,
    ) -> Unsettled:
        record = self._record
        texts = without_labels([option_text(record, option) for option in options])
        labels = [option.label for option in options] if all(o.label for o in options) else []
        statements, several = [], None
        for path, role in keys:
            value = value_at(record, path)
            if isinstance(value, dict | list) and self._flags(path, options):
                continue
            if isinstance(value, dict):  # {"letter": "B", "explanation": ...}
                path = inner_path(record, path, ("index", *OPTION_LABEL, *OPTION_TEXT))
                value = value_at(record, path)
            if isinstance(value, dict) or (isinstance(value, bool) and len(texts) > 2):
                continue  # such as whether a model was "correct"
            paths = entries_at(record, path) if isinstance(value, list) else [path]
            is_number = type(value_at(record, paths[0])) in (int, float, Decimal)
            name = next(step for step in reversed(path) if isinstance(step, str))
            source = named_source(role, name) if role else key_source(name, is_number, habit)
            statements.append(Statement([text_at(record, one) for one in paths], source, path))
            several = several or isinstance(value, list) or None
        draft = self._finished(stem, options, Options(texts, labels), statements)
        draft.may_be_several, draft.several = True, several or draft.several
        if options and options[0].flag:
            draft.marked = flagged([value_at(record, option.flag) for option in options])
        return draft

    def _flags(self, path: FieldPath, options: list[OptionField]) -> bool:
        """Takes a key that is a flag for each option, such as [false, true, false]."""
        value = value_at(self._record, path)
        if isinstance(value, list):
            steps: list[str | int] = list(range(len(value)))
            are_flags = len(value) == len(options) > len(set(map(str, value)))
            are_flags = are_flags or all(isinstance(one, bool) for one in value)
        else:
            steps = [n for o in options for n in (o.label, f"{o.label}_correct") if n in value]
            are_flags = True
        if are_flags := are_flags and len(steps) == len(options):
            options[:] = [o._replace(flag=(*path, s)) for o, s in zip(options, steps, strict=True)]
        return are_flags

    def _unordered(
        self, stem: FieldPath, keys: list[FieldPath], distractors: list[FieldPath]
    ) -> Unsettled:
        record = self._record
        # Beside the answer's text there may be a "key" or a "label" that is something else.
        key = next((one for one in keys if re.search("(?i)ans|correct", str(one[-1]))), keys[0])
        answers = entries_at(record, key) if isinstance(value_at(record, key), list) else [key]
        paths = (*answers, *distractors)
        options = [OptionField(path, inner_path(record, path, OPTION_TEXT)) for path in paths]
        texts = [text_at(record, option.text) for option in options]
        if not distractors and is_label(texts[0]) and _LETTERED.search(text_at(record, stem)):
            raise Malformed('the options are within the stem: list them as "options"')
        is_escaped = "incorrect_answers" in record and record.get("type") in ("multiple", "boolean")
        place = JsonPlace(
            self._offset, stem, options, [], key, self.path("distractors"), is_escaped
        )
        draft = Unsettled(self._where, text_at(record, stem), Options(texts), id=self._id())
        if is_escaped:
            draft.stem = html.unescape(draft.stem)
            draft.options = Options([html.unescape(text).strip() for text in texts])
        draft.marked, draft.several, draft.is_ordered = tuple(range(len(answers))), True, False
        draft.origin = Origin("json", place)
        return draft

    def _finished(
        self, stem: FieldPath, fields: list[OptionField], options: Options, keys: list[Statement]
    ) -> Unsettled:
        kind = value_at(self._record, self.path("type"))
        return Unsettled(
            self._where,
            text_at(self._record, stem),
            options,
            keys,
            several=(isinstance(kind, str) and is_select_all_type(kind)) or None,
            id=self._id(),
            origin=Origin("json", JsonPlace(self._offset, stem, fields, keys)),
        )
