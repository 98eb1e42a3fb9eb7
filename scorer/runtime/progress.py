"""The progress bar of a long run."""

from typing import NoReturn

from tqdm import tqdm


def progress_bar(task: str, total: int, wanted: bool, unit: str = "questions") -> "tqdm[NoReturn]":
    """Shows only on a terminal, and only once the task has taken two seconds."""
    disable = None if wanted else True
    return tqdm(desc=task, total=total, unit=f" {unit}", disable=disable, delay=2, leave=False)
