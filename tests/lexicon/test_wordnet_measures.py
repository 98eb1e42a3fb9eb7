import math
import random
import shutil
import subprocess
import sys
from difflib import SequenceMatcher

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.wordnet import BOUNDARY, TEXTS
from scorer.measures.gloss_overlap import NEIGHBOURS
from scorer.measures.wordnet import COLUMNS, LEAST_JCN_DISTANCE, WordNetMeasures
from scorer.runtime.jit import LazyJit

WORDS = ["dog", "cat", "Japan", "Korea", "run", "hot", "cold", "quickly", "cell", "oxygen", "xqz"]
OTHER_PARTS_OF_SPEECH = -1_000_000


@pytest.fixture(scope="module")
def measures(wordnet):
    return WordNetMeasures(wordnet)


@pytest.fixture(params=["interpreted", "compiled"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(LazyJit, "is_long_run", request.param == "compiled")


@pytest.mark.parametrize(
    ("column", "name"), list(zip(COLUMNS, ["lesk", "lch", "jcn", "lin"], strict=True))
)
def test_wordnet_similaritys_expected_values(wordnet, sense, shared_data, either_way, column, name):
    folder = shared_data / "relatedness" / "wordnet-similarity"
    pairs = (folder / "pairs.txt").read_text().splitlines()
    keys = (folder / f"{name}pairs.key").read_text().split()
    unsmoothed = WordNetMeasures(wordnet, smoothing=0)
    for pair, key in zip(pairs, keys, strict=True):
        first, second = (() if s is None else (s,) for s in map(sense, pair.split()))
        value = unsmoothed.compare(second, [first])[0, COLUMNS.index(column)]
        if key == "undef" or float(key) == OTHER_PARTS_OF_SPEECH:
            assert math.isnan(value), pair
        else:
            assert value == pytest.approx(float(key), abs=1e-4), pair


def plain_overlap(wordnet, candidate, answer):
    """The definition, word for word."""

    def field(synset, name):
        rows = [synset * 3 + TEXTS.index(name)] if name in TEXTS else []
        rows = rows or sorted(other * 3 for other in wordnet.related(synset, name))
        words = wordnet.table("text")[wordnet.gather("text", np.array(rows, int))[0]]
        return [object() if word == BOUNDARY else word for word in words.tolist()]

    glosses = ("definition", *NEIGHBOURS)
    pairs = {(one, other) for names in (glosses, TEXTS) for one in names for other in names}
    total = 0
    for one, other in pairs - {("synonyms", "synonyms")}:
        a, b = field(candidate, one), field(answer, other)
        while (run := SequenceMatcher(None, a, b, autojunk=False).find_longest_match()).size:
            total += run.size**2
            a[run.a : run.a + run.size], b[run.b : run.b + run.size] = [object()], [object()]
    return total


def test_gloss_overlap_of_close_synsets_follows_its_definition(wordnet, measures, either_way):
    draw = random.Random(1)
    for synset in draw.sample(range(wordnet.size), 60):
        parents = wordnet.related(synset, "hypernym") + wordnet.related(synset, "similar")
        family = [s for p in parents for s in (p, *wordnet.related(p, "hyponym")[:2])]
        others = [s for s in (synset, *family) if len(wordnet.related(s, "hyponym")) < 30]
        values = measures.compare((synset,), [(other,) for other in others])[:, 0]
        assert values.tolist() == [plain_overlap(wordnet, other, synset) for other in others]


@pytest.mark.filterwarnings("ignore:The multilingual functions")
def test_agreement_with_nltk_given_the_same_counts(wordnet, measures, wordnet_files, tmp_path):
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):
            """NLTK would fetch its own copy of WordNet to map this one to."""

    folder = shutil.copytree(wordnet_files, tmp_path / "wordnet", copy_function=shutil.copyfile)
    (folder / "lexnames").write_text("".join(f"{n} file{n} 0\n" for n in range(45)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(nltk.data, "path", [str(tmp_path)])
        reader = Reader(str(folder), None)
        offsets = [int(line[:8]) for line in (folder / "data.noun").open() if line[0] != " "]
        weights = wordnet.table("tags_below") + wordnet.table("synsets_below")
        counts = {"n": dict(zip(offsets, weights.tolist(), strict=False))}
        counts["n"][0] = weights[0]
        draw = random.Random(2)
        for _ in range(300):
            a = draw.randrange(len(offsets) - 200)
            b = draw.choice([a + draw.randint(1, 199), draw.randrange(len(offsets))])
            one, other = (reader.synset_from_pos_and_offset("n", offsets[s]) for s in (a, b))
            expected = (
                math.log(40 / (one.shortest_path_distance(other) + 1)),
                min(one.jcn_similarity(other, counts), 1 / LEAST_JCN_DISTANCE),
                one.lin_similarity(other, counts),
            )
            assert measures.compare((a,), [(b,)])[0, 1:] == pytest.approx(expected)


def test_the_noun_root_totals_every_tag_once_for_each_path(wordnet, sense):
    assert wordnet.table("tags_below")[sense("entity#n#1")] == 128_767


def test_synonyms_score_the_bounds(measures, sense):
    for name, depth in [("dog#n#1", 20), ("entity#n#1", 20), ("run#v#1", 14)]:
        values = measures.compare((sense(name),), [(sense(name),)])[0]
        assert values[1:] == pytest.approx([math.log(2 * depth), 10, 1])


def test_what_has_no_value(wordnet, measures):
    dog, hot = wordnet.synsets("dog", "n"), wordnet.synsets("hot")
    assert np.isnan(measures.compare(dog, [(), hot, dog])).tolist() == [
        [True] * 4,
        [False, True, True, True],
        [False] * 4,
    ]
    assert np.isnan(measures.compare((), [dog])).all()
    assert measures.compare(dog, []).shape == (0, 4)


@settings(max_examples=20)
@given(st.sampled_from(WORDS), st.lists(st.sampled_from(WORDS), min_size=1, max_size=3))
def test_a_term_scores_its_best_pair_of_senses_whatever_else_is_asked(
    wordnet, measures, answer, candidates
):
    ours, *theirs = (wordnet.synsets(word)[:3] for word in (answer, *candidates))
    for senses, row in zip(theirs, measures.compare(ours, theirs), strict=True):
        pairs = [measures.compare((a,), [(b,)])[0] for a in ours for b in senses]
        np.testing.assert_array_equal(row, np.fmax.reduce([np.full(4, np.nan), *pairs]))


def test_a_short_run_does_not_import_numba():
    program = (
        "import sys; from kb.wordnet import WordNet;"
        "from scorer.measures.wordnet import WordNetMeasures; w = WordNet.open();"
        "WordNetMeasures(w).compare(w.synsets('Korea'), [w.synsets('Japan')]);"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
