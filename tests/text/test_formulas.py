import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.text.arithmetic import problem_of
from scorer.text.formulas import formula_of, quantity_of


@pytest.mark.parametrize(
    ("a", "b", "equal"),
    [
        ("3a - 3", "-3 + 3a", True),
        (r"\(\sqrt{2}\)", "2^(1/2)", True),
        ("x^2y", "yx²", True),
        (r"$\frac{1}{2}x$", "x/2", True),
        (r"2\frac{1}{2}", "2.5", True),
        ("sin^2 x + cos^2 x", "1", True),
        (r"\sin 30^\circ", "1/2", True),
        (r"\sqrt[3]{-8}", "-2", True),
        ("|x|", "sqrt(x^2)", True),
        ("n(n-1)/2", r"\binom{n}{2}", True),
        ("x ≥ 2", "4 - 2x <= 0", True),
        ("x_1 + x_{2}", "x_2+x_1", True),
        (r"\theta^2", "θ²", True),
        ("x", "sqrt(x^2)", False),
        ("-x^2", "(-x)^2", False),
        ("10^-19", "1/10^20", False),
        ("x > 2", "-x > -2", False),
        ("2 + 3 = 5", "1 + 1 = 2", False),
        ("2 + 3 = 6", "1 + 1 = 3", False),
        ("$f(g(x))$", "$g(f(x))$", False),
    ],
)
def test_equality(a, b, equal):
    assert formula_of(a).equals(formula_of(b)) == formula_of(b).equals(formula_of(a)) == equal


@pytest.mark.parametrize(
    "text",
    [
        *("6 ÷ 2(1 + 2)", "2^64 - 1", "9^(9^(9^9))", "1000000!", "1/(2 - 2)", "B^T A^T"),
        *("H2O + CO2", "__import__('os')", "(" * 500 + "1+1" + ")" * 500, r"\int x\,dx", "a cat"),
    ],
)
def test_what_is_ambiguous_huge_or_no_formula_has_no_value(text):
    assert formula_of(text) is None


TERMS = st.recursive(
    st.integers(1, 20).map(lambda n: (str(n), n)),
    lambda terms: st.tuples(terms, terms, st.integers(0, 3)).map(
        lambda t: [
            (f"({t[0][0]} + {t[1][0]})", t[0][1] + t[1][1]),
            (f"{t[0][0]} × {t[1][0]}", t[0][1] * t[1][1]),
            (rf"\left(\frac{{{t[0][0]}}}{{{t[1][0]}}}\right)", t[0][1] / t[1][1]),
            (rf"\sqrt{{{t[0][0]}}}", t[0][1] ** 0.5),
        ][t[2]]
    ),
    max_leaves=4,
)


@given(TERMS)
def test_arithmetic_agrees_with_python(term):
    assert quantity_of(rf"\({term[0]}\)").value == pytest.approx(term[1])


@given(st.text(r"019.,+-*/^!()[]{}|=<°√π²xyfe \$", max_size=12))
def test_no_text_raises(text):
    formula = formula_of(text)
    assert formula is None or len(formula.values) > 1
    if problem := problem_of(f"What is {text}?"):
        assert problem.is_answer("1") in (True, False, None)


@pytest.mark.parametrize(
    ("stem", "verdicts"),
    [
        ("What is 12 × 7?", {"84": True, "74": False, "eighty-four": True, "many": None}),
        ("2 + 3 x 4 = ?", {"14": True, "20": False}),
        (r"Evaluate \(\frac{3}{4} + \frac{1}{8}\).", {"7/8": True, r"\(\frac{1}{3}\)": False}),
        ("What is 10 ÷ 3?", {"3.33": None, "3.5": False, "3 remainder 1": None}),
        ("What is 15% of 80?", {"12": True, "15": False}),
        ("What is the square root of 81?", {"9": True, "8": False}),
        ("Simplify 5a - 2a - 3.", {"-3 + 3a": True, "7a - 3": False}),
        ("Evaluate 4x + 9 when x = 4.", {"25": True, "17": False}),
        ("Solve 2x + 3 = 11.", {"x = 4": True, "4": True, "7": False, "5": False}),
        ("If 3y = 10, what is the value of y?", {"10/3": True, "3.3": None, "30": False}),
    ],
)
def test_a_stem_is_worked_out(stem, verdicts):
    assert {option: problem_of(stem).is_answer(option) for option in verdicts} == verdicts


@pytest.mark.parametrize(
    "stem",
    [
        *("What is 1984?", "What is 9/11?", "In binary, what is 1 + 1?", "What is `2 ^ 3`?"),
        *("Estimate 711 + 497.", "If 2x = 6, what is x + 1?", "What is 7 + 8 mod 12?"),
    ],
)
def test_a_stem_that_says_more_is_left_alone(stem):
    assert problem_of(stem) is None
