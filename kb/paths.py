"""Where foilscore keeps things on a user's machine."""

import os
from pathlib import Path

import platformdirs

CORE_KB = Path(__file__).parent / "core"


def data_folder() -> Path:
    """Holds what the user made."""
    return Path(os.environ.get("FOILSCORE_HOME") or platformdirs.user_data_dir("foilscore"))


def default_kb() -> Path:
    """Where `kb-build` writes and `score` looks, unless told otherwise."""
    return data_folder() / "kb"


def cache_folder() -> Path:
    """Holds only what can be fetched or made again."""
    return Path(os.environ.get("FOILSCORE_CACHE") or platformdirs.user_cache_dir("foilscore"))
