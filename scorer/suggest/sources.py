"""Where candidates come from: the user's texts, the glossary, the dictionary and the KB."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path

import numpy as np

from kb.stoplist import STOP_WORDS
from kb.wordnet_forms import index_key
from scorer.annotate.chunks import Chunks, chunks_of, kind_of
from scorer.annotate.lexicon import Lexicon
from scorer.annotate.passage import passage_of
from scorer.judging.judge import Judge
from scorer.question import Question
from scorer.records.review import quote
from scorer.suggest.glossary import spelling
from scorer.suggest.key import Candidate, Key, bare
from scorer.suggest.numbers import wrong_numbers
from scorer.suggest.vocabulary import Vocabulary
from scorer.text.inflection import Inflector, is_plural, regular_form
from scorer.text.judgeable import why_option_unjudgeable
from scorer.text.levelling import level_stem
from scorer.text.spans import is_symbolic
from scorer.text.wording import stems_of, words_of

COURSE = "the course's text"
_SENTENCES, _QUESTIONS = 6, 4  # of a text and of a bank, that lend their terms
_EACH, _NEIGHBOURS, _SEARCHED = 10, 30, 300  # candidates from a source; from the dictionary
_LONGEST_TERM = 4  # words
_SAME_STEM, _SAME_TOPIC = 0.9, 0.35  # cosines
_LARGEST_FAMILY = 700  # "person" has 400 kinds and "city" 660 instances
_IDIOM = re.compile(r"\b(?:no|any|as|at) (\w+)")  # "no longer" has no opposite in "no shorter"
_LISTS = re.compile(r"^\S+ (?:and|or) \S+$")
_CITING_PAGES, _LINKS_PER_PAGE = 40, 300
# Each kinship, and a path of WordNet's relations that leads to it.
_KINSHIPS = (
    ("opposite", ("antonym",)),
    ("opposite", ("similar", "antonym")),
    ("sibling", ("hypernym", "hyponym")),
    ("sibling", ("holonym", "meronym")),
    ("sibling", ("attribute", "attribute")),
    ("sibling", ("pertainym", "hypernym", "hyponym", "derivation")),
    ("cousin", ("hypernym", "hypernym", "hyponym")),
    ("cousin", ("hypernym", "hypernym", "hyponym", "hyponym")),
)


class Peers:
    """The questions of a bank, placed by their stems."""

    def __init__(self, questions: Sequence[Question], vocabulary: Vocabulary) -> None:
        self._questions = questions
        self._stems = np.array([vocabulary.sketch(level_stem(q.stem)) for q in questions])
        self._sketch = vocabulary.sketch
        self._keys = defaultdict[str, list[str]](list)  # a stem of symbols has no sketch
        for question in questions:
            self._keys[level_stem(question.stem)] += question.answers

    def near(self, question: Question) -> tuple[list[Question], list[str]]:
        """The others that are most on its topic, and the keys of those that ask the same."""
        if not self._questions:
            return [], []
        cosines = self._stems @ self._sketch(level_stem(question.stem))
        order = np.argsort(-cosines, kind="stable")[: _EACH * _QUESTIONS]
        same = [self._questions[place] for place in order if cosines[place] >= _SAME_STEM]
        others = [self._questions[place] for place in order if cosines[place] >= _SAME_TOPIC]
        right = [answer for other in same for answer in other.answers]
        right += self._keys[level_stem(question.stem)]
        return [other for other in others if other != question][:_QUESTIONS], right


class Sources:
    def __init__(self, judge: Judge, vocabulary: Vocabulary, inflector: Inflector) -> None:
        self._kb, self._wordnet, self._parser = judge.kb, judge.kb.wordnet, judge.annotator.parser
        self._vocabulary, self._inflector = vocabulary, inflector
        self._lexicon = Lexicon(self._wordnet)
        self._chunks = lru_cache(5_000)(self._parse)

    def of(self, key: Key, peers: Sequence[Question]) -> Iterator[Candidate]:
        """One text may come from several sources. The first is the one that is named."""
        yield from self._glossary(key)
        yield from _reversals(key)
        numbers = () if key.entries else wrong_numbers(key.question.stem, key.text)
        for place, (text, source) in enumerate(numbers):
            yield Candidate(text, source, {"number": place})
        if _is_term(key):
            yield from self._course(key)
            yield from self._bank(key, peers)
            yield from islice(self._dictionary(key), _NEIGHBOURS if key.senses else 0)
            yield from islice(self._encyclopedia(key), _EACH)

    def _glossary(self, key: Key) -> Iterator[Candidate]:
        for entry, fit in key.entries.items():
            label, members = entry.family
            typed = key.text.removeprefix(entry.before).removesuffix(entry.after)
            is_bent = is_plural(typed.lower()) or spelling(typed) != spelling(entry.name)
            for place, member in enumerate(members):
                name, distance = entry.name_of(member), abs(place - members.index(entry.member))
                if is_bent and not is_plural(entry.name.lower()):
                    name = self._inflector.inflect(name, "NNS") or _plural(name)
                if distance:
                    order = {"beside": 1 / distance, "early": 1 / (place + 1)}
                    clues = {"glossary": 1, "fit": fit, **order}
                    yield Candidate(entry.around(name), f"the glossary: {label}", clues)

    def _course(self, key: Key) -> Iterator[Candidate]:
        """The phrases of the key's kind in the sentences on it, and in those next to them."""
        if not key.question.document:
            return
        passage, own = passage_of(key.question.document), stems_of(key.text)
        topic = {*stems_of(level_stem(key.question.stem)), *own}
        numbers = sorted(passage.nearest(topic, [own], _SENTENCES // 2))
        around = dict.fromkeys(max(number + step, 0) for step in (0, 1, -1) for number in numbers)
        sentences = [text for number in around for text in passage.sentences[number : number + 1]]
        sentences, kind = sentences[:_SENTENCES], kind_of(key.term)
        texts = [text for sentence in sentences for text in self._chunks(sentence).get(kind, ())]
        ending = key.text[-3:] if key.text.isalpha() and len(key.text) > 5 else " "  # -ing, -ase
        texts += [word for word in words_of(" ".join(sentences)) if word.endswith(ending)]
        yield from (Candidate(text, COURSE, {"course": 1}) for text in self._likest(key, texts))

    def _parse(self, sentence: str) -> Chunks:
        return chunks_of(next(iter(self._parser.parse([sentence]))))

    def _bank(self, key: Key, peers: Sequence[Question]) -> Iterator[Candidate]:
        lent: dict[str, bool] = defaultdict(bool)  # whether the key is an option beside it
        for other in peers:
            texts = [bare(text) for text in other.options if not why_option_unjudgeable(text)]
            for text in texts:
                lent[text] |= key.text.lower() in map(str.lower, texts)
        beside = {text.lower() for text in lent if lent[text]}
        for text in self._likest(key, lent):
            yield Candidate(text, "another question", {"beside key": text.lower() in beside})

    def _likest(self, key: Key, texts: Iterable[str]) -> list[str]:
        """Those of about the key's length and in its number, in their natural case."""
        words, sketch = key.text.count(" "), self._vocabulary.sketch
        fitting = [text for text in dict.fromkeys(texts) if abs(text.count(" ") - words) <= 1]
        lexicon = self._lexicon
        natural = (lexicon.with_symbols(lexicon.natural_case(t.lower()), t) for t in fitting)
        bent = fitting if key.term.name_type else [self._inflected(text, key) for text in natural]
        return sorted(filter(None, bent), key=lambda text: -sketch(text) @ key.vector)[:_EACH]

    def _inflected(self, text: str, key: Key) -> str | None:
        if self._inflector.form_of_head(text.lower().rpartition(" ")[2], key.pos) == key.form:
            return text
        return self._inflector.inflect(self._inflector.form_of(text, key.pos)[0], key.form)

    def _dictionary(self, key: Key) -> Iterator[Candidate]:
        """Words that are near both the key and the stem, and the key's relatives above all.

        Beside the glossary's terms or a person, words that are merely near would be weak.
        """
        vocabulary, kin = self._vocabulary, self._relatives(key)
        aim = key.vector + np.float32(0.7) * key.stem_vector
        agreement = np.sqrt(vocabulary.shares[key.pos])
        rough = vocabulary.vectors @ aim + 0.03 * vocabulary.uses + 0.15 * agreement
        wants_kin = key.entries or key.term.name_type == "person"
        best = np.argpartition(-rough, _SEARCHED)[: 0 if wants_kin else _SEARCHED]
        odds = {vocabulary.words[row]: float(rough[row]) for row in sorted(best)}
        for word, (_, clues) in kin.items():
            row = vocabulary.rows.get(word)
            near = vocabulary.sketch(word) @ aim if row is None else rough[row]
            odds[word] = float(near) + 0.12 + 0.3 * max(clues.values())
        for word in sorted(odds, key=lambda word: -odds[word]):
            lemma, clues = kin.get(word) or (self._lexicon.natural_case(word), {})
            if text := self._inflector.inflect(lemma, key.form):
                source = "a related term" if clues else "a word near the key in meaning"
                yield Candidate(text, f"the dictionary: {source}", {"dictionary": 1, **clues})

    def _relatives(self, key: Key) -> dict[str, tuple[str, dict[str, float]]]:
        """By index key, each lemma and its nearness: less in a large family or a rare sense."""
        wordnet, found = self._wordnet, dict[str, tuple[str, dict[str, float]]]()
        for rank, sense in enumerate(key.senses[:3], start=1):
            for kinship, path in _KINSHIPS:
                family = [sense]
                for relation in path:
                    reached = (other for s in family for other in wordnet.related(s, relation))
                    family = list(islice(dict.fromkeys(reached), _LARGEST_FAMILY))
                nearness = (len(family) or 1) ** -0.25 / rank**2
                for synset in family if kinship != "cousin" or rank == 1 else ():
                    lemma = min(wordnet.lemmas(synset), key=lambda name: _misfit(name, key))
                    if kinship != "cousin" or wordnet.frequency(synset):
                        clues = found.setdefault(index_key(lemma), (lemma, {}))[1]
                        clues[kinship] = max(clues.get(kinship, 0), nearness)
        return found

    def _encyclopedia(self, key: Key) -> Iterator[Candidate]:
        """The entities of a name's type that the pages which link to it also link to."""
        kb = self._kb
        for entity in key.term.entities[:1] if not key.term.text.islower() else ():
            citing, types = kb.in_links(entity), set(kb.types(entity))
            pages = [entity, *citing[:: len(citing) // _CITING_PAGES + 1].tolist()]
            links = [kb.out_links(page)[:_LINKS_PER_PAGE] for page in pages]
            links += [np.array(kb.members(cls, _EACH), np.uint32) for cls in sorted(types)]
            cited, counts = np.unique(np.concatenate(links), return_counts=True)
            order = np.argsort(-counts / np.sqrt(kb.in_degree[cited] + 20.0), kind="stable")
            for other in cited[order[: _EACH * _EACH]].tolist():
                if other != entity and (shared := types.intersection(kb.types(other))):
                    title = re.split(r" \(|, ", kb.title(other))[0]
                    if key.term.name_type == "person" and " " not in key.text:
                        title = title.rpartition(" ")[2]
                    source = f"the knowledge base: another {kb.taxonomy.label(min(shared))}"
                    if not any(_misfit(title, key)):
                        yield Candidate(title, source, {"encyclopedia": 1})


def _is_term(key: Key) -> bool:
    """Whether it is a word or a name, to which others may be near in meaning."""
    is_wordless = key.term.phrase == "NUM" or key.text.lower() in (*STOP_WORDS, "yes")
    is_short = key.text.count(" ") < _LONGEST_TERM and sum(map(str.isalpha, key.text)) > 1
    return is_short and not (is_wordless or is_symbolic(key.question.answer))


def _reversals(key: Key) -> Iterator[Candidate]:
    """The key with a word turned into its opposite. Two that are both there change places."""
    asked, words = set(stems_of(key.question.stem)), re.split(r"([\w-]+)", key.text)
    lower = [word.lower() for word in words]
    in_idioms = _IDIOM.findall(key.text.lower())
    for word in dict.fromkeys(word for word in lower if word not in in_idioms):
        for other in _opposites().get(word, ())[:1] if asked.isdisjoint(stems_of(word)) else ():
            swap = {word: other, other: word}
            text = "".join(swap.get(each.lower(), each) for each in words)
            if not (other in lower and _LISTS.search(key.text)):  # a list in another order is right
                yield Candidate(text, f"the key, with {quote(word)} reversed", {"reversal": 1})


@cache
def _opposites() -> dict[str, list[str]]:
    opposites = defaultdict(list)
    for pair in re.split(r", |\n", Path(__file__).with_name("opposites.txt").read_text().strip()):
        one, other = pair.split()
        opposites[one].append(other)
        opposites[other].append(one)
    return opposites


def _plural(name: str) -> str:
    return name if is_plural(name) or " " not in name else regular_form(name, "NNS")


def _misfit(lemma: str, key: Key) -> tuple[bool, ...]:
    """Of a thing's names, a symbol goes with a symbol, and a full name with a full name."""
    is_other_form = key.term.name_type == "person" and (" " in lemma) != (" " in key.text)
    return (len(lemma) > 2) != (len(key.text) > 2), is_other_form
