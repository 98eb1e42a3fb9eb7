"""From questions to scores, each with its reason."""
