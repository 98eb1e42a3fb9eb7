"""The page of `score-edit`, where a teacher fixes a bank and saves it."""
