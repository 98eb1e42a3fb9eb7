"""Whether a question is asked in English.

A statistical identifier alone takes "Symbol of Boron is" for Latin, and is slow to load. So it is
asked only about a stem that has few English function words, and few words that WordNet knows.
"""

import re
from functools import lru_cache
from math import inf

from scorer.question import PICTURE
from scorer.text.spans import MASK, masked

# Common in English questions, and not words of the languages that are written most like it.
_ENGLISH_WORDS = """the which what who whom whose where when why how that this these those with
from and does did not were would should could been its their they there you your his she many much
between about into than because if it or following called means translate choose select solve
during both among upon our him them others everyone something doesn didn"""
# As common, but also words of Dutch, German, Danish, Polish, Portuguese, Catalan or Romanian.
_SHARED_WORDS = "an of in is are was to on for at as by has have had do can will be he"
_ENGLISH, _SHARED = frozenset(_ENGLISH_WORDS.split()), frozenset(_SHARED_WORDS.split())
_WORDS_PER_ENGLISH = 12
_QUOTED = re.compile(r"\"[^\"]*\"|[“„«][^“”«»]*[”“»]|(?<!\w)['‘].*?['’](?!\w)")
_TITLE = re.compile(r"(?<=\w )(?:[A-Z]\w* (?:(?:of|the|and|in|with) )+(?=[A-Z])|The |[A-Z]{2,}\b)")
_PARTICLES = ("da", "de", "di", "du", "del", "van", "von", "der", "la")
_NAME = re.compile(rf"(?:^\w+ (?:(?:{'|'.join(_PARTICLES)}) )*|(?<= ))[A-Z]\w*")
_WORD = re.compile(r"(?<![^\s(¿¡'’])[^\W\d_]{2,}(?![^\s,.:;?!)'’])")
_OTHER_SCRIPT = re.compile(r"[\u0370-\u1dff\u1f00-\u1fff\u3040-\ud7ff]{2,}")
_LONGEST = 1000  # characters of a stem that are read
_ODDS = 3  # the log-odds against English that settle it
_ODDS_PER_SHARED = 5
_AS_ENGLISH = ("en", "la", "pcm", "sco", "zxx")  # Latin is the names of species; zxx, formulas


@lru_cache(maxsize=1 << 12)
def is_english(stem: str, answer: str = "") -> bool:
    """False only on evidence: names, formulas, quotations and foreign options are none."""
    prose = _QUOTED.sub(" ", masked(stem[:_LONGEST]).replace(PICTURE, " ").replace(MASK, " "))
    words = _WORD.findall(prose if prose.isupper() else _TITLE.sub("", prose))
    english = [word.lower() in _ENGLISH for word in words]
    if any(english) and (english[0] or sum(english) * _WORDS_PER_ENGLISH >= len(words)):
        return True
    if sum(map(len, _OTHER_SCRIPT.findall(prose))) > len(re.findall("[A-Za-z]", prose)):
        return False
    plain = _NAME.sub("", " ".join(words)).split() or words
    if len(words) == 1 and _mostly_unknown(words):
        plain = words = words + _WORD.findall(answer[:_LONGEST])
    if not _mostly_unknown(plain):
        return True
    only_names = all(word[0].isupper() or word in _SHARED or word in _PARTICLES for word in words)
    if only_names and len(words) > 1 and "?" not in prose and prose.isascii():
        return True
    import py3langid

    odds = dict(py3langid.rank(" ".join(words)))
    against = max(odds.values()) - max(odds.get(code, -inf) for code in _AS_ENGLISH)
    return bool(against < _ODDS + _ODDS_PER_SHARED * sum(word in _SHARED for word in words))


def _mostly_unknown(words: list[str]) -> bool:
    from kb.wordnet import WordNet

    wordnet = WordNet.open()
    known = unknown = 0
    for word in map(str.lower, words):
        if word not in _SHARED:
            # WordNet has an entry for most strings of two or three letters.
            senses = wordnet.synsets(word) if word.isascii() else ()
            common = bool(senses) and (len(word) > 3 or wordnet.count(word, senses[0]) > 1)
            known, unknown = known + common, unknown + (not common)
    return unknown >= max(known, 1)
