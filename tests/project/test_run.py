"""scripts/run.py on a Python that the pins have no wheels for."""

import runpy
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("version", "platform", "cause"),
    [
        ((3, 9), "linux-x86_64", "this is Python 3.9"),
        ((3, 14), "win-amd64", "this is Python 3.14"),
        ((3, 12), "win32", "64-bit"),
    ],
)
def test_it_says_which_python_to_get_and_installs_nothing(
    tmp_path, monkeypatch, capsys, version, platform, cause
):
    (tmp_path / "scripts").mkdir()
    for name in ("scripts/run.py", "requirements.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path / name)
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
        patch.setattr(sys, "version_info", (*version, 0))
        patch.setattr("sysconfig.get_platform", lambda: platform)
        patch.setattr(sys, "argv", ["run.py", "score", "bank.txt"])
        patch.setenv("PATH", "")
        runpy.run_path(str(tmp_path / "scripts" / "run.py"), run_name="__main__")
    told = capsys.readouterr().err
    assert ended.value.code == 2
    assert cause in told and "Get 3.13" in told and "3.13 scripts/run.py score bank.txt" in told
    assert not (tmp_path / ".venv").exists()
