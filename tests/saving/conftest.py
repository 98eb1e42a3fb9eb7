import shutil
from pathlib import Path

import pytest

from scorer.saving import BankFile


@pytest.fixture
def banks(tmp_path, monkeypatch):
    """A copy of the small banks, as the working folder."""
    shutil.copytree(Path(__file__).parent / "banks", tmp_path / "banks")
    monkeypatch.chdir(tmp_path / "banks")
    return tmp_path / "banks"


@pytest.fixture
def opened(tmp_path):
    def opened(content, name="bank"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return BankFile(tmp_path / name)

    return opened
