"""Times `score` on a large KB beside the core one: an ordinary question, and one on its hubs."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from benchmark_build import measure

from kb.command import run
from kb.store import KnowledgeBase

SCORE = Path(sys.executable).with_name("score")


def main(large: Path, runs: int = 5) -> None:
    kb = KnowledgeBase.open(large)
    hubs = np.argsort(kb.in_degree)[::-1][:4]
    print(f"The hubs have {kb.in_degree[hubs].tolist()} in-links.")
    print("| options | KB | seconds | peak memory, MB | links |\n|---|---|---|---|---|")
    questions = {"countries": ["Korea", "Japan", "China", "Mongolia"], "hubs": map(kb.title, hubs)}
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        bank, report = folder / "bank.json", folder / "report.json"
        for name, options in questions.items():
            question = {"stem": "What country is Kimchi from?", "options": [*options], "key": 0}
            bank.write_text(json.dumps(question), encoding="utf-8")
            for where in ("core", large):
                command: list[str | Path] = [SCORE, bank, "--kb", str(where)]
                command += ["--format", "json", "--output", report]
                cost = sorted(measure(command, folder, False) for _ in range(runs))[runs // 2]
                (judged,) = json.loads(report.read_bytes())["questions"]
                links = [distractor["measures"]["links"] for distractor in judged["distractors"]]
                print(
                    f"| {name} | {where} | {cost.seconds:.2f} | {cost.memory / 1e6:.0f} | {links} |"
                )


if __name__ == "__main__":
    run(main)
