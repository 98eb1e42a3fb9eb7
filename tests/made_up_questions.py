"""Questions in a line."""

from scorer.question import Question


def asked(example, **more):
    """A question from "stem | option | *key", with a star before each key."""
    stem, *options = example.split(" | ")
    keys = [place for place, option in enumerate(options) if option.startswith("*")]
    answer, *others = (options[place][1:] for place in keys)
    distractors = tuple(option for option in options if not option.startswith("*"))
    more |= {"key": keys[0], "more_answers": tuple(others), "more_keys": tuple(keys[1:])}
    return Question(stem, answer, distractors, **more)
