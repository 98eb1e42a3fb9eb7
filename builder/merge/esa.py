"""The ESA matrix: for each stem, the entities in whose texts it weighs most."""

from collections.abc import Sequence

import numpy as np

from builder.arrays import Array, distinct, firsts
from builder.merge.job import Job
from builder.merge.titles import NONE
from builder.runs import BUCKET_KEYS, Part, Run, gathered, table

# The floors that suit a whole Wikipedia would empty a small corpus.
_SOME_TEXTS, _MANY_TEXTS = 10_000, 1_000_000
_TERM_WEIGHTS = np.log(np.maximum(np.arange(256), 1)).astype(np.float32) + 1
_ENTITY_BITS, _WEIGHT_BITS = 28, 16
_ROW_SHIFT = _ENTITY_BITS + _WEIGHT_BITS
_MOST_ROWS = 1 << 63 - _ROW_SHIFT  # in an average part: half of what a cell can number
_ENTITY_MASK, _WEIGHT_MASK = (1 << _ENTITY_BITS) - 1, (1 << _WEIGHT_BITS) - 1


def write_esa(job: Job, renumbered: Sequence[Run], in_degree: Array, out_degree: Array) -> None:
    texts = _chosen_texts(job, renumbered, in_degree, out_degree)
    total = job.counts["ESA texts"] = sum(int(np.count_nonzero(t != NONE)) for t in texts)
    keys, idf = _vocabulary(job, texts, total)
    job.counts["ESA stems"] = len(keys)
    job.save("esa_keys", keys)
    job.save("esa_idf", idf)
    matrix = _Matrix(job, texts, keys, idf)
    sizes = np.zeros(len(keys), np.uint32)
    with (
        job.array("esa_entities", np.uint32) as append_entities,
        job.array("esa_weights", np.float16) as append_weights,
    ):
        for part in job.steps("ESA", job.parts(job.runs, "postings", 48, len(keys) // _MOST_ROWS)):
            first, cells = matrix.cells(part)
            append_entities(cells >> _WEIGHT_BITS & _ENTITY_MASK)
            append_weights(cells.astype(np.uint16).view(np.float16))
            counted = np.bincount((cells >> _ROW_SHIFT).view(np.int64)).astype(np.uint32)
            sizes[first : first + len(counted)] = counted
    starts = np.append(0, np.cumsum(sizes, dtype=np.intp))
    job.save("esa_starts", starts.astype(np.uint32 if starts[-1] < 1 << 32 else np.uint64))


def _chosen_texts(
    job: Job, renumbered: Sequence[Run], in_degree: Array, out_degree: Array
) -> list[Array]:
    """For each run, the entity of each text that is indexed, else NONE. The longest text wins."""
    entities = np.concatenate([run.read("articles")[0] for run in renumbered])
    lengths = np.concatenate([run.read("lengths")[0] for run in job.runs])
    order = np.lexsort((~lengths, entities))
    order = order[firsts(entities[order]) & (entities[order] != NONE)]
    is_large = len(order) >= _MANY_TEXTS
    min_words, min_in_links = job.settings.min_words, job.settings.min_in_links
    if min_words is None:
        min_words = 60 if is_large else 10 if len(order) >= _SOME_TEXTS else 1
    if min_in_links is None:
        min_in_links = 5 if is_large else 0
    order = order[lengths[order] >= max(min_words, 1)]
    order = order[(in_degree[entities[order]] >= min_in_links) | (out_degree[entities[order]] == 0)]
    chosen = np.full(len(entities), NONE, np.int32)
    chosen[order] = entities[order]
    return np.split(chosen, np.cumsum([run.size("lengths") for run in job.runs])[:-1])


def _vocabulary(job: Job, texts: list[Array], total: int) -> tuple[Array, Array]:
    """The keys of the stems that enough of the chosen texts use, and their idf."""
    counted = []
    for run, entities in zip(job.steps("stems", job.runs), texts, strict=True):
        stems, sizes, postings = run.read("stems", "stems.size", "postings")
        starts = np.cumsum(sizes, dtype=np.intp) - sizes
        uses = np.add.reduceat((entities != NONE).take(postings), starts, dtype=np.uint32)
        columns = table("stems", stems[uses > 0], uses=uses[uses > 0])
        counted.append(Run.write(job.scratch / f"{run.path.name}.stems", columns))
    floor = job.settings.min_articles or (3 if total >= _SOME_TEXTS else 1)
    keys, frequencies = [], []
    for part in job.parts(counted, "stems", 48):
        stems, uses = gathered(counted, part, "stems", "stems.uses")
        unique = distinct(stems.copy())
        frequency = np.bincount(np.searchsorted(unique, stems), uses)
        keys.append(unique[frequency >= floor])
        frequencies.append(frequency[frequency >= floor])
    # One more text than there are, so that a word in all of a handful of texts still counts.
    idf = np.log((total + 1) / np.concatenate(frequencies))
    return np.concatenate(keys), idf.astype(np.float32)


class _Matrix:
    def __init__(self, job: Job, texts: list[Array], keys: Array, idf: Array) -> None:
        self._job, self._texts = job, texts
        self._keys, self._idf = np.append(keys, np.uint64(0)), np.append(idf, np.float32(0))
        norms = []
        for run, entities in zip(job.steps("weights", job.runs), texts, strict=True):
            _, _, postings, weights = self._weighted(run, None)
            squares = np.bincount(postings, weights**2, len(entities))
            norms.append(np.sqrt(squares) * (entities != NONE))
        # Pivoted length normalisation: under the plain norm, stubs crowd out the real articles.
        every = np.concatenate(norms)
        pivot = every[every > 0].mean() if every.any() else 1
        self._scales = [((norm > 0) * 2 / (norm + pivot)).astype(np.float32) for norm in norms]

    def cells(self, part: Part) -> tuple[int, Array]:
        """The part's first row, and its cells in order, packed as: row, entity, weight."""
        first = int(np.searchsorted(self._keys[:-1], BUCKET_KEYS[part[0]]))
        found = []
        for run, entities, scales in zip(self._job.runs, self._texts, self._scales, strict=True):
            rows, sizes, postings, weights = self._weighted(run, part)
            weights *= scales.take(postings)
            cells: Array = np.repeat((rows - first) << _ROW_SHIFT, sizes).view(np.uint64)
            cells |= (~weights.astype(np.float16).view(np.uint16)).astype(np.uint64) << _ENTITY_BITS
            cells |= entities.view(np.uint32).take(postings)
            found.append(cells[weights > 0])
        cells = np.concatenate(found)
        del found
        cells.sort()  # the heaviest first
        most, kept = self._job.settings.articles_per_word, np.ones(len(cells), bool)
        kept[most:] = (cells[most:] ^ cells[:-most]) >= 1 << _ROW_SHIFT  # in different rows
        cells = cells[kept]
        weights = ~cells >> _ENTITY_BITS & _WEIGHT_MASK
        cells = cells >> _ROW_SHIFT << _ROW_SHIFT | (cells & _ENTITY_MASK) << _WEIGHT_BITS | weights
        cells.sort()
        return first, cells

    def _weighted(self, run: Run, part: Part | None) -> tuple[Array, Array, Array, Array]:
        """Each stem's row and number of postings; each posting's text and tf-idf, 0 if unknown."""
        stems, sizes, postings, repeats = run.read(
            "stems", "stems.size", "postings", "repeats", part=part
        )
        rows = np.searchsorted(self._keys[:-1], stems)
        idf = np.where(self._keys[rows] == stems, self._idf[rows], 0)
        weights = np.repeat(idf, sizes) * _TERM_WEIGHTS.take(repeats)
        return rows, sizes, postings.astype(np.intp), weights
