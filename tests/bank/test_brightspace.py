import pytest

QUESTION = "NewQuestion,MC\nQuestionText,Q?\nOption,100,a\nOption,0,b\nOption,0,c\n"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (QUESTION.replace("Option,0,b", "Optoin,0,b") + QUESTION, '!bank:1 "Optoin" may begin'),
        (QUESTION.replace("New", "Next") + QUESTION, "!bank:2 a question lacks its first row"),
        (QUESTION * 2 + QUESTION.replace("New", "Next"), "!bank:6 a question lacks its first row"),
    ],
)
def test_a_mistyped_label_loses_nothing_silently(items, text, verdict):
    question, refused = items(text)
    assert question == "Q? | *a | b | c"
    assert refused.startswith(verdict)
