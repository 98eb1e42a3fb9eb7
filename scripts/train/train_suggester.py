"""Rebuild what `score --suggest` ships: its vocabulary, and the network that ranks those words."""

import warnings
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from kb.command import run
from kb.stoplist import STOP_WORDS
from kb.wordnet import WordNet
from kb.wordnet_forms import base_forms, index_key
from scorer.bank import read_bank
from scorer.judging.judge import Judge
from scorer.question import Question
from scorer.runtime.encoder import Encoder
from scorer.runtime.jit import LazyJit
from scorer.suggest.classroom import ANATOMY_TOPICS, Classroom
from scorer.suggest.sources import Sources
from scorer.suggest.vocabulary import UNLISTED_PIECE, VOCABULARY, traits_of
from scorer.suggest.words import NETWORK, Pool
from scorer.text.levelling import level

DIMENSIONS = 160
QUANTUM = 0.012  # of a stored vector's coordinates; so coarse that one packs into about four bits
NETWORKS = 3  # trained apart, then joined side by side
KEPT_NEGATIVES = 0.3


def main(data: Path, vocabulary: bool = True) -> None:
    """DATA is the folder that holds questions/dgen.train.jsonl.gz."""
    judge = Judge.open(kb="core", model="paper")
    if vocabulary:
        write_vocabulary(judge.kb.wordnet, judge.encoder)
    LazyJit.expect_long_run()
    sources = Sources(judge, judge.kb)
    questions = read_bank(data / "questions" / "dgen.train.jsonl.gz").questions
    pools, labels = [], []
    keys = sources.keys.read([Question(question.stem, question.answer) for question in questions])
    for question, key in zip(questions, keys, strict=True):
        real = {index_key(level(text)) for text in question.distractors}
        if key.is_word and real.intersection((pool := sources.words.pool(key)).texts):
            pools.append(pool)
            labels += [text in real for text in pool.texts]
    np.savez_compressed(NETWORK, allow_pickle=False, **fit_network(pools, np.array(labels)))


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
    ranks = (p[0] if len(p := encoder.pieces(word)) == 1 else UNLISTED_PIECE for word in words)
    traits = [
        traits_of(wordnet, word, uses.get(word, 0) + uses.get(f"{word}s", 0), rank)
        for word, rank in zip(words, ranks, strict=True)
    ]
    np.savez_compressed(
        VOCABULARY,
        words=np.frombuffer("\n".join(words).encode(), np.uint8),
        vectors=(vectors @ basis / QUANTUM).round().astype(np.int8),
        basis=basis.astype(np.float16),
        traits=np.array(traits, np.float16, order="F"),
    )


def fit_network(pools: list[Pool], labels: np.ndarray) -> dict[str, np.ndarray]:
    features = np.concatenate([pool.features for pool in pools])
    scaler = StandardScaler().fit(features)
    models = []
    warnings.simplefilter("ignore", ConvergenceWarning)  # few passes, so as not to overfit
    for seed in range(NETWORKS):
        kept = labels | (np.random.default_rng(seed).random(len(labels)) < KEPT_NEGATIVES)
        model = MLPClassifier(
            (64,),
            alpha=0.15,
            max_iter=20,
            batch_size=512,
            learning_rate_init=0.002,
            random_state=seed,
        )
        models.append(model.fit(scaler.transform(features[kept]), labels[kept]))
    hidden = np.hstack([model.coefs_[0] for model in models]) / scaler.scale_[:, None]
    arrays = {
        "hidden": hidden,
        "bias": np.concatenate([model.intercepts_[0] for model in models]) - scaler.mean_ @ hidden,
        "output": np.concatenate([model.coefs_[1][:, 0] for model in models]) / NETWORKS,
    }
    return {name: array.astype(np.float32) for name, array in arrays.items()}


if __name__ == "__main__":
    run(main)
