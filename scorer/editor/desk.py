"""The one bank that is open, and the slow work on it, which runs while the page shows progress."""

import gc
import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kb.command import tell
from kb.errors import FoilscoreError
from scorer.api import Scorer
from scorer.editor.draft import Draft, Shelf, Upload, store
from scorer.editor.live_review import LiveReview
from scorer.editor.working_copy import WorkingCopy


class Task(NamedTuple):
    task: str
    done: int = 0
    total: int = 0  # 0 where it is not known


class Notice(NamedTuple):
    """Told at the top of the next page."""

    text: str
    is_fault: bool = False


@dataclass
class Launch:
    """What the command line gave. `given` holds the texts and responses for its own bank."""

    make_scorer: Callable[[], Scorer] = Scorer
    columns: str | None = None
    accepted: Path | None = None
    given: dict[Shelf, list[Path]] = field(default_factory=dict)


class Desk:
    """Requests take `lock`, and leave the bank alone while there is `progress`."""

    def __init__(self, settings: Launch) -> None:
        self.settings, self._scorer = settings, cache(settings.make_scorer)
        self.lock = threading.RLock()
        self.copy: WorkingCopy | None = None
        self.live: LiveReview | None = None
        self.progress: Task | None = None
        self.notices: list[Notice] = []
        self._claim = ExitStack()
        self.touch()
        Draft.sweep()

    def touch(self) -> None:
        """A page that shows another revision is out of date."""
        self.revision = secrets.token_hex(8)

    def open(self, draft: Draft) -> None:
        """A bank that cannot be read leaves the open one as it is."""
        if self.copy and self.copy.draft.folder == draft.folder:
            return
        with ExitStack() as claim:
            claim.enter_context(draft.claim())
            claim.callback(draft.delete_if_unedited)
            copy = WorkingCopy(draft, self.settings.columns, self.settings.accepted)
            self.close()
            self.copy, self._claim = copy, claim.pop_all()
        if copy.edits:
            self.notices.append(Notice("The changes that you made last time are back."))
        self._review("texts", "responses")

    def close(self) -> None:
        """A draft stays for as long as it holds an edit that its bank's file lacks."""
        if self.copy:
            self.settings.given = {}
            if not (self.copy.edits or self.copy.orphans):
                self.copy.draft.delete()
        self._claim.close()
        self.copy = self.live = None
        self.touch()

    def attach(self, shelf: Shelf, uploads: Sequence[Upload]) -> None:
        """Add course texts, or put new responses in place of the old. With none, remove them."""
        assert self.copy
        if shelf == "responses" or not uploads:
            self.settings.given.pop(shelf, None)
            for path in self.copy.draft.files(shelf):
                path.unlink()
        added = [store(upload, self.copy.draft.shelf(shelf)) for upload in uploads]
        self._review(shelf, added=added)

    def attached(self, shelf: Shelf) -> list[Path]:
        assert self.copy
        return [*self.settings.given.get(shelf, ()), *self.copy.draft.files(shelf)]

    def review_anew(self) -> None:
        """The bank's file was read again."""
        self._review("responses")

    def _review(self, *shelves: Shelf, added: Sequence[Path] = ()) -> None:
        self.progress = Task("Getting ready")
        self.touch()
        threading.Thread(target=self._work, args=(shelves, added), daemon=True).start()

    def _work(self, shelves: Sequence[Shelf], added: Sequence[Path]) -> None:
        assert self.copy
        try:
            self.live = live = self.live or LiveReview(self.copy, self._scorer())
            readers = {"texts": live.read_texts, "responses": live.read_responses}
            for shelf in shelves:
                self.progress = Task(f"Reading the {shelf}")
                try:
                    readers[shelf](self.attached(shelf))
                except FoilscoreError as error:
                    self.notices.append(Notice(f"Not used: {error}", is_fault=True))
                    for path in added:
                        path.unlink(missing_ok=True)
            self.progress = Task("Reviewing the questions")
            gc.unfreeze()
            live.start(self._count)
            gc.freeze()  # or a sweep of the models and reviews would now and then hold up an edit
        except Exception as error:  # no one waits on this thread, so the page must tell it
            self.notices.append(Notice(f"The review failed: {error}", is_fault=True))
            tell(f"error: {error}")
            with self.lock:
                self.close()
        finally:
            with self.lock:
                self.progress = None
                self.touch()

    def _count(self, done: int, total: int) -> None:
        self.progress = Task("Reviewing the questions", done, total)
