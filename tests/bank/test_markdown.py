"""Quizzes as chatbots, web pages and teachers lay them out."""

import pytest

STEMS = ("Which tool drives a nail?", "Which bird cannot fly?")
OPTIONS = (("Saw", "Hammer", "Chisel"), ("Emu", "Robin", "Swift"))
BOTH = [f"{STEMS[0]} | Saw | *Hammer | Chisel", f"{STEMS[1]} | *Emu | Robin | Swift"]


def quiz(layout, option="{L}) {text}\n", right=None):
    def question(n, stem, texts, key):
        options = "".join(
            (right if right and letter == key else option).format(
                L=letter, l=letter.lower(), text=text, n=place
            )
            for place, (letter, text) in enumerate(zip("ABC", texts, strict=True), 1)
        )
        answer = texts["ABC".index(key)]
        return layout.format(n=n, stem=stem, options=options, key=key, answer=answer)

    return "".join(map(question, (1, 2), STEMS, OPTIONS, "BA"))


PLAIN = "{n}. {stem}\n{options}\n"
KEYED = "{n}. {stem}\n{options}Answer: {key}\n\n"


@pytest.mark.parametrize(
    "after",
    [
        "> **Answer:** {key}\n> It is well known.\n\n",
        "\n> ✅ Correct answer: **{key}) {answer}**\n\n---\n\n",
        "_Answer: {key}_\n\n",
        "***Answer: {key}***\n\n",
        "👉 **Correct Answer**: {key}\n💡 *Explanation:* It is.\n\n",
        "→ Answer: {key}\n\n",
        "**Answer:**\n\n{key}) {answer}\n\n",
        "\n#### Answer\n\n**{key}**\n\n#### Explanation\n\nIt is.\n\nReally.\n\n",
        "\n<details>\n<summary>Show answer</summary>\n\n**{key}. {answer}**\n</details>\n\n",
        "<details><summary><b>Answer</b></summary>{key}</details>\n\n",
        "<details>\n<summary>Click for answer</summary>\n<p>Answer: {key}</p>\n</details>\n",
        "<details><summary>Spoiler</summary>\nThe correct answer is {key}.\n</details>\n\n",
        "Answer: {key}\nExplanation:\nA) It may be.\nB) It may be.\nC) It is not.\n\n",
        "Answer: {key}\n\n**Why the others are wrong:**\n- A) No.\n- C) Never.\n\n",
        "Answer: {key}\nSolution:\n1. Think.\n2. Choose.\n\n",
        "Solution: Think of what it does.\nAnswer: {key}\n\n",
        "Show Answer\nCorrect option is ({key})\n\n",
        "Report a problem\nAnswer: {key}\nPage {n} of 2\n",
        "Hint: think.\nAnswer {n}: {key}\nPoints: 1\n\n",
        "Answer: ~~C~~ {key}\n\n",
        "Your answer: ____\n(Answer: {key})\n\n",
        "A: {key}\n\n",
        "✅ {key}) {answer}\n\n",
        "**Answer:**{key}\n\n",
        "Clear my choice\nAnswer {key}) {answer}\n\n",
        "<details>\n<summary>Reveal</summary>\n\n{key}) {answer}\n\n</details>\n\n",
    ],
)
def test_answer_lines(items, after):
    assert items(quiz("{n}. {stem}\n{options}" + after)) == BOTH


@pytest.mark.parametrize(
    "before",
    [
        "### Question {n}\n\n{stem}\n\n",
        "### {n}. Everyday things\n\n{stem}\n\n",
        "**Question {n}: Everyday things**\n{stem}\n",
        "**Question {n}** (2 points)\n{stem}\nSelect one:\n",
        "**Q{n}:** {stem}\n**Difficulty:** Easy\n**Choices:**\n",
        "Question {n} of 2\nTopic: Tools\nQuestion:\n{stem}\nAnswers:\n",
        "Title: Tools\nPoints: 2\n{n}. {stem}\n",
        "## Part {n}\n{stem}\n",
        "# Quiz\n\nAnswer all.\n\n## {stem}\n\n",
        "🔹 **Question {n}:** {stem}  \n",
        "{n}\\. {stem}\n\n",
        "- {stem}\n",
        "Q: {stem}\n",
    ],
)
def test_what_stands_around_a_stem(items, before):
    assert items(quiz(before + "{options}Answer: {key}\n\n")) == BOTH


@pytest.mark.parametrize(
    ("option", "right"),
    [
        ("- **{L})** {text}\n", "- **{L}) {text}**\n"),
        ("{L}) {text}\n", "**{L})** {text}\n"),
        ("{L}) {text}\n", "{L}) *{text}*\n"),
        ("{L}) {text}\n", "* {L}) {text}\n"),
        ("{L}) {text}\n", "{L}) <mark>{text}</mark>\n"),
        ("❌ {L}) {text}\n", "✅ {L}) {text}\n"),
        ("{L}) ❌ {text}\n", "{L}) ✅ {text}\n"),
        ("{L}) {text} (Incorrect) - it is not\n", "{L}) {text} **(Correct)** - it is\n"),
        ("{L}) {text} – Incorrect. No.\n", "{L}) {text} – Correct! Yes.\n"),
        ("{L}) {text}\n", "{L}) {text} ← correct answer\n"),
        ("{L}) {text}\nFeedback: No.\n", "*{L}) {text}\nFeedback: Yes.\n"),
        ("{L}) {text}\nIncorrect. No.\n", "*{L}) {text}\nCorrect. It is that.\n"),
        ("- {L}) {text}\n  - Not so.\n", "- {L}) {text} ✓\n  - Just so.\n"),
        ("- [ ] {text}\n  > Feedback: No.\n", "- [X] {text}\n"),
        ("* [ ] {L}. {text}\n", "* [x] {L}. {text}\n"),
        ("{L}) {text}\nIt is not.\n", "*{L}) {text}\nIt is that.\n"),
        ("( ) {text}\n", "(x) {text}\n"),
        ("☐ {text}\n", "☒ {text}\n"),
        ("   - {text}\n", "   - **{text}**\n"),
        ("   {n}. {text}\n", "   {n}. {text} (correct)\n"),
        ("Option {L}: {text}<br>\n", "Option {L}: {text} [x]<br>\n"),
        ("{l}) {text}    ", "{l}) **{text}**    "),
    ],
)
def test_marked_options(items, option, right):
    assert items(quiz(PLAIN, option, right)) == BOTH


@pytest.mark.parametrize(
    "keys",
    [
        "**Answer Key:**\n1. **B**\n2. **A**",
        "### Answers and explanations\n\n1. **B) Hammer** – heavy.\n   1. Hold it.\n2. **A) Emu**",
        "## Answers\n\n- Q1: B\n- Q2: A",
        "Answer key\n\n**Question 1**\nCorrect answer: B\nHeavy.\n\n**Question 2**\nAnswer: A",
        "Answer key\n1. Answer: B\n2. Answer: A",
        "Answers\n1. Which bird cannot fly? A\n2. Which tool drives a nail? B",
        "Solutions\n1. Which tool drives a nail?\nB) Hammer\n2. Which bird cannot fly?\nA) Emu",
        "Answers\n1. B\nA) cuts\nC) carves\n2. A\nB) flies",
        "| # | Correct answer | Why |\n|--|:-:|--|\n| 1 | **B** | A cuts |\n| 2 | A | It runs |",
        "| No. | Question | Answer |\n|-|-|-|\n| 1 | The tool | Hammer |\n| 2 | The bird | Emu |",
        "| Q | Ans | Q | Ans |\n|-|-|-|-|\n| 1 | B | 2 | A |",
        "| Question | 1 | 2 |\n|-|-|-|\n| Answer | B | A |",
        "Key\n\n| Question | A | B | C |\n|-|-|-|-|\n| 1 | | X | |\n| 2 | X | | |",
        "Question\tDifficulty\tKey\n1\tA\tB\n2\tC\tA",
        "1\t2\nB\tA",
        "<details><summary>Answers</summary>\n\n1. B\n2. A\n\n</details>",
        "Key: 1B 2A",
        "Key\n1\tA\t●\tC\n2\t●\tB\tC",
        "Question,Answer\n1,B\n2,A",
        "Answer key\n1 2\nB A",
        "Teacher's copy\n\n" + quiz(KEYED),
        "Answers:\n- B\n- A",
        "Answer key\n2. A\n1. B\n\nLet me know if you want more!",
    ],
)
def test_closing_keys(items, keys):
    assert items(quiz(PLAIN) + keys) == BOTH


@pytest.mark.parametrize(
    "keys", ["Answers: B, A, C", "Answers\nVersion A\n1. B\n2. A\nVersion B\n1. A\n2. C"]
)
def test_closing_keys_that_do_not_fit(read, keys):
    assert not read(quiz(PLAIN) + keys).questions


def test_sections_are_matched_by_title_or_else_by_order(items):
    first, second = quiz(PLAIN).replace("2. ", "1. ").split("\n\n")[:2]
    exam = f"## Tools\n{first}\n\n## Birds\n{second}\n\nAnswers\n"
    assert items(exam + "Birds\n1. A\nTools\n1. B") == BOTH
    assert items(exam + "1. B\n1. A") == BOTH


@pytest.mark.parametrize("margin", ["", "   "])
def test_code_is_kept_as_it_was_typed(read, margin):
    code = "```python\nif a:\n    # 1. note\n\n    b = a**2 * c*d\nA) x\nAnswer: y\n```"
    one, other = ("```\nif a:\n" + indent + "b()\n```" for indent in ("  ", ""))
    body = f"{code}\nA)\n{one}\nB)\n{other}\nC) `*p* _q_`\nAnswer: A".replace("\n", "\n" + margin)
    (question,) = read(f"1. What runs?\n{margin}{body}").questions
    assert question.stem == f"What runs?\n{code}"
    assert question.options == (one, other, "`*p* _q_`")


@pytest.mark.parametrize(
    "stem",
    [
        "Which fly?\na. Bats\nb. Cats\nChoose:",
        "Which fly?\nA. Bats\nB. Cats",
        "Look:\nx\ty\n1\t2\nWhat is y?",
        "Assertion: Ice floats.\nReason: It is light.",
    ],
)
def test_lists_and_tables_within_a_stem(items, stem):
    assert items(f"1. {stem}\n\nA. A only\nB. B only\nAnswer: A") == [f"{stem} | *A only | B only"]


def test_keys_in_the_margin(items):
    assert items(quiz("__{key}__ {n}. {stem}\n{options}")) == BOTH


def test_a_remark_on_the_key_is_no_part_of_the_next_stem(items):
    assert items(quiz("{stem}\n{options}Answer: {key}\nIt is.\n\n")) == BOTH


def test_a_list_of_answers_that_skips_an_essay_shifts_no_key(read):
    text = "1. Explain.\n\n" + quiz(PLAIN).replace("2.", "3.").replace("1.", "2.")
    assert not read(text + "Answers\n1. B\n2. A").questions


def test_code_without_a_fence_keeps_its_indents(read):
    stem = "What is x?\nif a:\n    x = 1\n# done\n>>> x"
    (question,) = read(f"1. {stem}\nA) if a:\n     b\nB) if a:\n   b\nAnswer: B").questions
    assert question.stem == stem
    assert len(set(question.options)) == 2


@pytest.mark.parametrize(
    "options",
    [
        ("2*3*4", "2**3**2", "a_b_c"),
        ("__init__", "_x", "*args, **kwargs"),
        ("<p>", "<br>", "</details>"),
        (r"\(a*b\) or \(c*d\)", "$x_1 + y_1$", "(___) and (___)"),
        ("**x**", "*x*", "x"),
        ("b**oo**k", "f**oo**d", "Turn (right)"),
    ],
)
def test_symbols_that_are_no_markup(read, options):
    text = "1. Q?\nA) {}\nB) {}\nC) {}\nAnswer: B".format(*options)
    assert read(text).questions[0].options == options


def test_emphasis_and_pictures_in_a_stem(items):
    text = "1. Which is **not** in *H<sub>2</sub>O*? ![](a.png)\nA) x\nB) y\nAnswer: A"
    assert items(text) == ["Which is not in H₂O? [picture] | *x | y"]


def test_a_table_of_questions_among_prose(items):
    rows = "| 1 | Is a \\| b? | x | **y** |\n| 2 | R? | **x** | y |"
    text = f"Here it is:\n\n| # | Question | A | B |\n|---|---|---|---|\n{rows}\n\nEnjoy!"
    assert items(text) == ["Is a | b? | x | *y", "R? | *x | y"]


def test_a_fenced_quiz_among_prose(items):
    assert items(f"Here it is:\n\n```text\n{quiz(KEYED)}```\n\nEnjoy!") == BOTH
