from scorer.text.compounds import COMPOUNDS

__all__ = ["COMPOUNDS"]
