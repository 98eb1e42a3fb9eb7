"""Rebuild what `score --suggest` ships: the weights of a candidate's clues, and the vocabulary."""

import json
from math import log1p
from pathlib import Path
from random import Random

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from kb.command import run
from kb.stoplist import STOP_WORDS
from kb.wordnet import PARTS_OF_SPEECH, WordNet
from kb.wordnet_forms import base_forms, index_key
from scorer.bank import read_bank
from scorer.judging.judge import Judge
from scorer.question import Question
from scorer.runtime.encoder import Encoder
from scorer.suggest import Suggester
from scorer.suggest.classroom import ANATOMY_TOPICS, Classroom
from scorer.suggest.clues import WEIGHTS
from scorer.suggest.glossary import spelling
from scorer.suggest.key import bare
from scorer.suggest.vocabulary import VOCABULARY
from scorer.text.judgeable import why_unjudgeable

SETS = ("dgen.train", "mcql.dev", "sciq.dev")
QUESTIONS, SHORTLIST = 600, 20  # from each set; candidates of each question
DIMENSIONS = 160
QUANTUM = 0.012  # of a stored vector's coordinates; so coarse that one packs into about four bits

Row = tuple[dict[str, float], bool]  # a candidate's clues, and whether the author wrote it


def main(data: Path, model: str = "full", vocabulary: bool = False) -> None:
    """DATA is the folder that holds questions/. The vocabulary changes only with the encoder."""
    judge = Judge.open(kb="core", model=model)
    if vocabulary:
        write_vocabulary(judge.kb.wordnet, judge.encoder)
    suggester, rows = Suggester(judge), []
    for name in SETS:
        rows += rows_of(suggester, read_bank(data / "questions" / f"{name}.jsonl.gz").questions)
    WEIGHTS.write_text(json.dumps(fit(rows), indent=2) + "\n")


def rows_of(suggester: Suggester, bank: list[Question]) -> list[Row]:
    """Every other question keeps its text and its bank, as some users have them and some not."""
    bank, rows = [question for question in bank if not why_unjudgeable(question)], []
    bank = Random(0).sample(bank, min(QUESTIONS, len(bank)))
    for half, has_context in ((bank[::2], False), (bank[1::2], True)):
        asked = [Question(q.stem, q.answer, (), q.document if has_context else None) for q in half]
        lists = suggester.shortlists(asked, bank[::2] if has_context else (), SHORTLIST)
        for question, shortlist in zip(half, lists, strict=True):
            real = {spelling(bare(text)) for text in question.distractors}
            rows += [
                (found.clues, spelling(found.text) in real)
                for found, _ in shortlist.candidates
                if "number" not in found.clues
            ]
    return rows


def fit(rows: list[Row]) -> dict[str, float]:
    clues, labels = zip(*rows, strict=True)
    table = DictVectorizer(sparse=False)
    model = LogisticRegression(fit_intercept=False, max_iter=2000)
    model.fit(table.fit_transform(clues), labels)
    return dict(zip(table.feature_names_, model.coef_[0].round(2).tolist(), strict=True))


def chosen_words(wordnet: WordNet, encoder: Encoder) -> list[str]:
    """The decent lemmas that are tagged, used in a gloss, or one of the encoder's own pieces."""
    lemmas = {index_key(lemma) for s in range(wordnet.size) for lemma in wordnet.lemmas(s)}
    used = {
        base
        for word in map(index_key, wordnet.gloss_counts())
        for pos in "nva"
        for base in (word, *base_forms(word, pos, wordnet.irregular[pos]))
    }
    classroom, any_topic = Classroom(wordnet), " ".join(ANATOMY_TOPICS)
    return [
        word
        for word in sorted(lemmas - set(STOP_WORDS))
        if word in used or any(wordnet.senses(word).values()) or len(encoder.pieces(word)) == 1
        if len(word) > 1 and word[0].isalpha() and classroom.admits(word, any_topic)
    ]


def write_vocabulary(wordnet: WordNet, encoder: Encoder) -> None:
    words, uses = chosen_words(wordnet, encoder), wordnet.gloss_counts()
    encoded = encoder.encode(words)
    vectors = np.array([encoded[word] for word in words])
    basis = np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :DIMENSIONS]
    traits = [
        (*shares_of(wordnet, word), log1p(uses.get(word, 0) + uses.get(f"{word}s", 0)))
        for word in words
    ]
    np.savez_compressed(
        VOCABULARY,
        words=np.frombuffer("\n".join(words).encode(), np.uint8),
        vectors=(vectors @ basis / QUANTUM).round().astype(np.int8),
        basis=basis.astype(np.float16),
        traits=np.array(traits, np.float16, order="F"),
    )


def shares_of(wordnet: WordNet, word: str) -> list[float]:
    """The share of a word's uses in each part of speech."""
    counts = {sense: count + 1 for sense, count in wordnet.senses(word).items()}
    return [
        sum(counts[sense] for sense in counts if wordnet.pos(sense) == pos) / sum(counts.values())
        for pos in PARTS_OF_SPEECH
    ]


if __name__ == "__main__":
    run(main)
