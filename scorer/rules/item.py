"""The former name of `specimen`, until no rule imports it."""

from scorer.rules.specimen import BLANK, Option, Specimen

Item = Specimen
__all__ = ["BLANK", "Item", "Option"]
