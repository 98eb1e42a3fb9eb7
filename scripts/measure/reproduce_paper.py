"""Rebuild Table 2 of Pho, Ligozat and Grau (AIED 2015) in Markdown, their figures beside ours."""

import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from kb.command import run
from scorer.commands import options
from scorer.evaluation.corpus import read_corpus
from scorer.evaluation.pools import Kind, document_pools, kind_of_answer
from scorer.evaluation.ranking import section_of, signature_of, trials_by_kind, trials_of
from scorer.evaluation.results import Estimate, Section
from scorer.judging.judge import Judge
from scorer.question import Question
from scorer.training.pools import Pool

SEED = 0
STEP = 100  # questions of RACE looked at together; this does not change the draw

# The paper's questions: from QA4MRE, and from English exams.
ITEMS: dict[Kind, tuple[int, int]] = {"entities": (56, 47), "chunks": (51, 100)}
PUBLISHED = {
    "entities": {
        "ne_type": ".83 / .26 / .40",
        "type": ".70 / .34 / .46",
        "gloss_overlap": ".67 / .25 / .36",
        "lch": ".73 / .27 / .39",
        "jcn": ".83 / .23 / .36",
        "lin": ".84 / .23 / .36",
        "links": ".41 / .32 / .36",
        "esa": ".40 / .34 / .37",
        "svm-all": ".48 / .46 / .47",
    },
    "chunks": {
        "type": ".94 / .14 / .24",
        "gloss_overlap": ".37 / .23 / .28",
        "lch": ".42 / .22 / .29",
        "jcn": ".40 / .18 / .25",
        "lin": ".40 / .18 / .25",
        "links": ".76 / .22 / .34",
        "esa": ".35 / .24 / .28",
        "svm-all": ".39 / .36 / .37",
    },
}


def main(data: Path, kb: options.Kb = None, model: options.Model = "full") -> None:
    """DATA is the folder that holds questions/qa4mre.jsonl.gz and questions/race.dev.jsonl.gz."""
    qa4mre, race = (
        read_corpus(data / "questions" / f"{name}.jsonl.gz").questions
        for name in ("qa4mre", "race.dev")
    )
    judge = Judge.open(kb=kb, model=model)
    pools, _ = document_pools(judge.annotator, qa4mre, progress=True)
    alone = trials_by_kind(trials_of(judge, pools, progress=True))
    wanted = {kind: round(len(alone[kind]) * exams / own) for kind, (own, exams) in ITEMS.items()}
    drawn = trials_by_kind(trials_of(judge, list(draw(judge, race, wanted)), progress=True))
    for kind, count in wanted.items():
        print(
            f"{kind}: {len(alone[kind])} of QA4MRE and {len(drawn[kind])} of RACE ({count} wanted)"
        )
        sections = (
            section_of("mixed", alone[kind] + drawn[kind]),
            section_of("QA4MRE", alone[kind]),
        )
        print("", *table(sections, PUBLISHED[kind]), "", sep="\n")
    beyond = [section_of(f"QA4MRE {kind}", alone[kind]) for kind in alone if kind not in ITEMS]
    print(*table(beyond, {}), "", signature_of(judge), sep="\n")


def draw(judge: Judge, bank: Sequence[Question], wanted: Mapping[Kind, int]) -> Iterator[Pool]:
    """In a seeded order, the first questions of each kind that have a pool."""
    order = random.Random(SEED).sample(bank, len(bank))
    missing = dict(wanted)
    for start in range(0, len(order), STEP):
        if not any(missing.values()):
            return
        group = order[start : start + STEP]
        answers = judge.annotator.annotate(
            [Question(q.stem, q.answer, (), q.document) for q in group]
        )
        for question, (answer,) in zip(group, answers, strict=True):
            if missing.get(kind := kind_of_answer(answer)):
                pools, _ = document_pools(judge.annotator, [question])
                missing[kind] -= len(pools)
                yield from pools


def table(sections: Sequence[Section], published: Mapping[str, str]) -> Iterator[str]:
    def line(name: str, paper: str, cells: list[str]) -> str:
        return f"| {' | '.join([name, *([paper] if published else []), *cells])} |"

    titles = [f"{s.name}: {metrics}" for s in sections for metrics in ("R / P / F", "R-precision")]
    yield line("", "the paper: R / P / F", titles)
    yield line("---", "---", ["---"] * len(titles))
    for ranker in sections[0].rows:
        cells = []
        for row in (section.rows[ranker] for section in sections):
            plain = f"{_short(row['recall'].value)} / {_short(row['precision'].value)}"
            cells += [f"{plain} / {_with_interval(row['f'])}", _with_interval(row["r_precision"])]
        yield line(f"`{ranker}`", published.get(ranker, ""), cells)
    yield ""
    for section in sections:
        counts = ", ".join(f"{name} {count:g}" for name, count in section.counts.items())
        for pair, row in section.differences.items():
            gain = row["r_precision"]
            yield f"- {section.name}: {counts}; {pair} {_with_interval(gain)}, p = {gain.p}"


def _with_interval(figure: Estimate) -> str:
    return f"{_short(figure.value)} [{_short(figure.low)}, {_short(figure.high)}]"


def _short(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}".replace("0.", ".")


if __name__ == "__main__":
    run(main)
