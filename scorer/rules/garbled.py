"""The rule on spoilt copies of the key, which the judge finds."""

from collections.abc import Iterator

from scorer.records.review import quote
from scorer.rules.registry import Flaw, rule
from scorer.rules.specimen import Specimen


@rule("garbled-option", "warning", "A spoilt copy of the answer")
def garbled_option(specimen: Specimen) -> Iterator[Flaw]:
    """A distractor is the key misspelt, scrambled, or with a senseless word.

    Questions on spelling, grammar or word order are spared. It needs the `full` model.

    Why: nobody chooses it, and it points to the key.

    Bad: Which organ produces insulin? | *pancreas | pancraes | liver

    Better: Which organ produces insulin? | *pancreas | spleen | liver
    """
    for each in specimen.review.distractors:
        if each.garbled:
            yield Flaw(each.text, f"{quote(each.text)} is {each.reason}. Replace it.")
