"""A bank with the edits of its draft: changing it, undoing, and saving."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from kb.errors import FoilscoreError
from scorer.editor.accepted import AcceptedFindings
from scorer.editor.changes import CHANGES, Request
from scorer.editor.draft import Draft, Step, content_of, identities
from scorer.saving import BankFile, Edit, Option

_EDITED = re.compile(r"-edited(?: ?\(\d+\))?$")  # a browser numbers its downloads


class WouldLose(FoilscoreError):
    """A change that waits for her word, since it would lose markup."""


class WorkingCopy:
    """A question's `index` is its place in the file, which no edit changes."""

    def __init__(self, draft: Draft, columns: str | None, accepted: Path | None) -> None:
        self.draft, self._columns = draft, columns
        self.base_name = _EDITED.sub("", Path(draft.name.removesuffix(".gz")).stem)
        self.accepted = AcceptedFindings(accepted, self.base_name)
        self.read()

    def read(self) -> None:
        """Take the file as it now is. Edits to the questions that are as before still apply."""
        self.file = BankFile(self.draft.bank_path, columns=self._columns)
        self.originals = self.file.bank.questions
        contents = [content_of(Edit.of(question)) for question in self.originals]
        self._contents, self._identities = set(contents), identities(contents)
        self._indexes = {name: index for index, name in enumerate(self._identities)}
        self._looked_at: tuple[object, bool] = (None, False)
        self._replay()

    def changed_on_disk(self) -> bool:
        """The page asks often, so the file is read again only when its size or time has changed."""
        path = self.file.path
        status = path.exists() and ((found := path.stat()).st_mtime_ns, found.st_size)
        if status != self._looked_at[0]:
            self._looked_at = (status, self.file.changed_on_disk())
        return self._looked_at[1]

    def _replay(self) -> None:
        latest = self.draft.latest()
        self._steps = {self._indexes[q]: step for q, step in latest.items() if q in self._indexes}
        self.orphans = [
            step
            for question, step in latest.items()
            if question not in self._indexes
            # She may have put a downloaded copy, which has the edit, in the file's place.
            and (step.edit and content_of(step.edit) not in self._contents)
        ]
        self.edits = {
            index: step.edit
            for index, step in self._steps.items()
            if step.edit and step.edit != Edit.of(self.originals[index])
        }

    def edit(self, index: int) -> Edit:
        return self.edits.get(index) or Edit.of(self.originals[index])

    def feedback(self, index: int) -> list[str | None]:
        """Each option's, as it now stands; None for one that the file gives none."""
        own = dict(enumerate(self.file.feedback(index)))
        return [
            (own.get(-1 if option.place is None else option.place) or None)
            if option.feedback is None
            else option.feedback
            for option in self.edit(index).options
        ]

    def stale_feedback(self, index: int) -> dict[int, str]:
        """By position, the feedback that was written before its option changed."""
        if index not in self.edits or not (stale := self._steps[index].stale):
            return {}
        pairs = enumerate(zip(self.edits[index].options, self.feedback(index), strict=True))
        return {n: text for n, (option, text) in pairs if text and option.place in stale}

    def change(self, index: int, kind: str, asked: Request, confirmed: bool = False) -> Step | None:
        """Make one of `CHANGES`. None if that leaves all as it was."""
        original, before = self.originals[index], self.edit(index)
        was_stale = self._steps[index].stale if index in self._steps else ()
        after, label = CHANGES[kind](original, before, asked)
        after = self._without_unchanged_feedback(index, after)
        if fault := after.fault(original):
            raise FoilscoreError(f"{fault[0].upper()}{fault[1:]}.")
        seen = after.options[asked.option or 0] if asked.feedback is not None else None
        stale = _stale(Edit.of(original), before, after, was_stale, seen)
        if (after, stale) == (before, was_stale):
            return None
        if not confirmed and not after.dropped:
            known = self.file.markup_lost(index, before)
            if lost := [each for each in self.file.markup_lost(index, after) if each not in known]:
                raise WouldLose(f"When saved, this change would lose {'; '.join(lost)}.")
        return self.take(Step(f"Question {index + 1}: {label}", self.identity(index), after, stale))

    def _without_unchanged_feedback(self, index: int, edit: Edit) -> Edit:
        """Feedback that is saved anew could lose its markup."""
        own = dict(enumerate(self.file.feedback(index)))
        options = (
            replace(one, feedback=None) if own.get(one.place or 0) == one.feedback else one
            for one in edit.options
        )
        return replace(edit, options=tuple(options))

    def identity(self, index: int) -> str:
        return self._identities[index]

    def index_of(self, step: Step) -> int | None:
        return self._indexes.get(step.question or "")

    def take(self, step: Step) -> Step:
        self.accepted.change(step.accept, step.restore)
        self._record([*self.draft.steps[: self.draft.done], step], self.draft.done + 1)
        return step

    def undo(self) -> Step | None:
        if not self.draft.done:
            return None
        step = self.draft.steps[self.draft.done - 1]
        self.accepted.change(step.restore, step.accept)
        self._record(self.draft.steps, self.draft.done - 1)
        return step

    def redo(self) -> Step | None:
        if self.draft.done == len(self.draft.steps):
            return None
        step = self.draft.steps[self.draft.done]
        self.accepted.change(step.accept, step.restore)
        self._record(self.draft.steps, self.draft.done + 1)
        return step

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """A step that breaks the review must not stay, or the draft could never be opened."""
        steps, done = self.draft.steps, self.draft.done
        try:
            yield
        except Exception:
            if done != self.draft.done:
                self._record(steps, done)
            raise

    def forget_orphans(self) -> None:
        steps = [s for s in self.draft.steps[: self.draft.done] if self.index_of(s) is not None]
        self._record(steps, len(steps))

    def _record(self, steps: list[Step], done: int) -> None:
        """A step that cannot be kept on disk is not taken."""
        replace(self.draft, steps=steps, done=done).write()
        self.draft.steps, self.draft.done = steps, done
        self._replay()

    def download(self, suffix: str | None) -> tuple[str, bytes]:
        """A name and the content, in one of `saving.FORMATS` or else in the bank's own."""
        content = self.file.content(self.edits, suffix)
        self.draft.downloaded = self.draft.state
        self.draft.write()
        path = self.file.path
        own = ".zip" if path.is_dir() else "".join(path.suffixes[-1 - (path.suffix == ".gz") :])
        return f"{self.base_name}-edited{suffix or own}", content

    def overwrite(self) -> None:
        """Save over the original, which is from then on what edits start from."""
        self.file.save(self.file.path, self.edits, own_format=True, overwrite=True)
        self._record(self.orphans, len(self.orphans))
        self.read()


def _stale(
    original: Edit, before: Edit, after: Edit, stale: tuple[int, ...], seen: Option | None
) -> tuple[int, ...]:
    """The places of the options that are not as they were when their feedback was last seen."""

    def meanings(edit: Edit) -> set[tuple[int | None, str, bool]]:
        return {(option.place, option.text, option.right) for option in edit.options}

    just_changed = {place for place, *_ in meanings(after) - meanings(before)}
    differing = {place for place, *_ in meanings(after) - meanings(original)}
    places = ((just_changed | set(stale)) & differing) - {seen and seen.place}
    return tuple(sorted(place for place in places if place is not None))
