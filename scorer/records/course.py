"""A course's texts as one reference text."""

from collections.abc import Sequence

PARAGRAPH_END = "\u2029"


class Course(str):
    """A string, to serve as any question's `document`, that knows where each paragraph is from."""

    places: Sequence[str] = ()  # of each paragraph, such as "cells.pdf, page 3"
    unread: Sequence[str] = ()  # the files and pages that were left out, each with the cause

    def __str__(self) -> str:
        """Else `str` would copy a whole book, and drop its places."""
        return self
