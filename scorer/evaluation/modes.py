"""What `score-eval` can measure."""

from scorer.evaluation.choices import evaluate_choices
from scorer.evaluation.ranking import evaluate_ranking
from scorer.evaluation.suggestions import evaluate_suggestions
from scorer.evaluation.systems import evaluate_systems

MODES = {
    "ranking": evaluate_ranking,
    "choices": evaluate_choices,
    "systems": evaluate_systems,
    "suggestions": evaluate_suggestions,
}
