"""Print how well the WordNet measures agree with people, with and without smoothing."""

from pathlib import Path

import numpy as np
import typer
from scipy.stats import spearmanr

from kb.wordnet import WordNet
from scorer.measures.wordnet import COLUMNS, WordNetMeasures

JUDGEMENTS = ("EN-RG-65", "EN-WS-353-ALL", "EN-SIMLEX-999")


def main(data: Path) -> None:
    """DATA is the folder that holds relatedness/. Unknown pairs rank last."""
    wordnet = WordNet.open()
    print("| set | smoothing |", " | ".join(COLUMNS), "|")
    for name in JUDGEMENTS:
        text = (data / "relatedness" / f"{name}.txt").read_text(encoding="utf-8")
        pairs = [line.split("\t") for line in text.splitlines()]
        human = [float(rating) for _, _, rating in pairs]
        for smoothing in (0, 0.01, 0.1, 1, 10):
            compare = WordNetMeasures(wordnet, smoothing).compare
            rows = [compare(wordnet.synsets(a), [wordnet.synsets(b)])[0] for a, b, _ in pairs]
            figures = (spearmanr(column, human).statistic for column in np.nan_to_num(rows).T)
            print(f"| {name} | {smoothing} |", " | ".join(f"{f:.3f}" for f in figures), "|")


if __name__ == "__main__":
    typer.run(main)
