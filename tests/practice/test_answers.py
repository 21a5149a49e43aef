from fractions import Fraction

import pytest

from course_lib.checks.question import Slip
from course_lib.checks.verdict import Status
from course_lib.practice.answers import TypedName, TypedQuantity, TypedQuestion, TypedThreshold

SHARE = TypedQuantity(Fraction(21, 50), is_share=True)
GINI = TypedQuestion("Gini", SHARE, 0.42, "", (Slip("sign", "", -0.42),))
BITS = TypedQuestion("entropia", TypedQuantity(Fraction("0.8763")), 0.8763, "")
FEATURE = TypedQuestion("radice", TypedName(("cielo", "umidità")), "umidità", "")
NODE = TypedQuestion("nodo", TypedName(("t1", "t3")), "t3", "")
CUT = TypedQuestion("soglia", TypedThreshold(), (24, 30), "", (Slip("worst", "", (10, 24)),))


def outcome(answer, text):
    verdict = answer.judge(text)
    return "passed" if verdict.passed else verdict.findings[0].id


@pytest.mark.parametrize(
    ("answer", "expected", "texts"),
    [
        (GINI, "passed", ["0,42", "0.42", "21/50", "42%", " 42 % ", ",42", "0, 42", "21 / 50"]),
        (GINI, "passed", ["G = 0,42", "≈0.42", "+0,420", "0,42.", "4,2/10", "\u00a00,422"]),
        (GINI, "sign", ["−0,42", "-0.42", "– 21/50"]),
        (GINI, "near_miss", ["0,423", "0,41"]),
        (GINI, "no_percent_sign", ["42"]),
        (GINI, "wrong", ["0,4", "0", "0,42%"]),
        (GINI, "unreadable", ["", "boh", "1/0", "0 42", "0,4,2", "nan", "1-0.58", "9" * 5000]),
        (GINI, "unreadable", ["0,42 o 0,58", "float('0.42')", "0,42²"]),
        (BITS, "passed", ["0,876 bit", "0,88", "0,878"]),
        (BITS, "near_miss", ["0,87", "0,879"]),
        (BITS, "unreadable", ["87,6%"]),
        (FEATURE, "passed", ["umidità", " UMIDITA' ", "«Umidita»", "umidita\u0300"]),
        (FEATURE, "wrong", ["Cielo"]),
        (FEATURE, "unreadable", ["", "vento", "cielo umidità"]),
        (NODE, "passed", ["T3", "t₃", "3", "nodo t 3"]),
        (CUT, "passed", ["27", "24", "29,99", "età <= 27", "t = 27", "≤ 27", "54/2"]),
        (CUT, "upper_end", ["30"]),
        (CUT, "worst", ["23,9"]),
        (CUT, "unreadable", ["27%", "> 27"]),
    ],
)
def test_what_is_typed(answer, expected, texts):
    assert {text: outcome(answer, text) for text in texts} == dict.fromkeys(texts, expected)


def test_what_cannot_be_read_is_not_called_wrong():
    assert GINI.judge("boh").status is Status.TO_DO
    assert GINI.judge("0,9").status is Status.WRONG
