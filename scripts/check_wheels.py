"""Checks that the pins install from wheels on every supported system and Python.

    python scripts/check_wheels.py [REQUIREMENTS] [--only WORD]

It downloads each system's wheels to a temporary folder, and installs nothing.
"""

import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from packaging.requirements import Requirement
from run import PYTHONS, ROOT


class System(NamedTuple):
    sys_platform: str
    platform_system: str
    platform_machine: str
    tags: list[str]  # pip adds the tags of older Macs by itself, but not those of older Linuxes


def _linux(machine: str) -> System:
    names = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(5, 29))]
    return System("linux", "Linux", machine, [f"{name}_{machine}" for name in names])


SYSTEMS = {
    "Linux x86-64 (glibc 2.28)": _linux("x86_64"),
    "Linux ARM (glibc 2.28)": _linux("aarch64"),
    "Windows x64": System("win32", "Windows", "AMD64", ["win_amd64"]),
    "macOS 13 Intel": System("darwin", "Darwin", "x86_64", ["macosx_13_0_x86_64"]),
    "macOS 13 Apple silicon": System("darwin", "Darwin", "arm64", ["macosx_13_0_arm64"]),
}


def pins_for(requirements: Path, system: System, python: str) -> list[str]:
    """pip would judge the markers by this machine, whatever --platform says."""
    environment = {
        "sys_platform": system.sys_platform,
        "platform_system": system.platform_system,
        "platform_machine": system.platform_machine,
        "os_name": "nt" if system.sys_platform == "win32" else "posix",
        "python_version": python,
        "python_full_version": f"{python}.0",
    }
    lines = requirements.read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    return [
        f"{p.name}{p.specifier}" for p in pins if not p.marker or p.marker.evaluate(environment)
    ]


def download(pins: list[str], system: System, python: str, folder: str) -> str:
    """What pip complains of, if anything."""
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", folder]
    command += ["--only-binary", ":all:", "--python-version", python]
    command += [f"--platform={tag}" for tag in system.tags]
    done = subprocess.run([*command, *pins], capture_output=True, text=True)
    return done.stderr.strip().rpartition("\n")[2] if done.returncode else ""


def main(
    requirements: Annotated[Path, typer.Argument()] = ROOT / "requirements.txt",
    only: Annotated[str, typer.Option(help="Check the targets whose name has this in it.")] = "",
) -> None:
    faults = 0
    with tempfile.TemporaryDirectory() as folder:
        for (name, system), python in product(SYSTEMS.items(), PYTHONS):
            if only in (target := f"{name}, Python {python}"):
                fault = download(pins_for(requirements, system, python), system, python, folder)
                print(f"{target}: {fault or 'all wheels'}", flush=True)
                faults += bool(fault)
    raise typer.Exit(1 if faults else 0)


if __name__ == "__main__":
    typer.run(main)
