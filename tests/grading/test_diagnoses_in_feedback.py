"""What a student reads after grading, where no search for the line is made."""

import html
import re

import pytest

from course_lib.checks.verdict import Place
from course_lib.grading.reports import rows
from tests.grading.classroom import (
    FULL,
    NAME,
    graded,
    hand_in,
    inserted,
    page_of,
    solved,
    with_gini,
)
from tests.support import copy_course

COUNTS = "def proporzioni(y):\n    return np.unique(y, return_counts=True)[1]"
ON_PROVA = with_gini("return 1 - np.sum(proporzioni(prova) ** 2)")

# The notebook, the points that it loses, and words of its page.
CLASS = {
    "errore": (with_gini("return [1] / len(y)"), 2, "fra una lista e un numero intero. alla riga"),
    "sintassi": (with_gini("if len(y) = 0:\n    pass"), 2, "per confrontare ne servono due"),
    "percento": (solved(gini_a_mano="gini_a_mano = 53%"), 1, "non una percentuale"),
    "decimali": (solved(gini_a_mano="gini_a_mano = 0.53"), 1, "troppo pochi decimali"),
    "zero": (solved(gini_a_mano="gini_a_mano = 0.530"), 0, "non hai perso alcun punto"),
    "globale": (
        inserted(ON_PROVA, "prova = np.array([0, 1])", "gini"),
        2,
        "prende prova dal resto",
    ),
    "aiutante": (solved(proporzioni=COUNTS), 6, "usa proporzioni, che non supera il controllo"),
    "vecchia": (inserted(solved(), "def gini(y)\n    pass", "controllo_gini"), 0, "alcun punto"),
    "marcato": (with_gini("return {}['<img src=x>']"), 2, "{}['<img src=x>']"),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("diagnosi")
    submissions = hand_in(folder / "consegne", {name: row[0] for name, row in CLASS.items()})
    return graded(copy_course(tmp_path_factory.mktemp("corso"), NAME), submissions)


@pytest.mark.parametrize("student", CLASS)
def test_the_page_says_what_went_wrong(results, student):
    (report, by_student), (_, lost, words) = results, CLASS[student]
    text = html.unescape(re.sub(r"<[^>]*>", "", page_of(report, student)))
    assert by_student[student].points == FULL - lost
    assert words.casefold() in " ".join(text.split()).casefold()


def test_the_line_of_an_error_stored_in_format_1_is_still_shown():
    evidence = {"inputs": "y = []", "got": "IndexError", "expected": "0.0", "line": "return y[0]"}
    finding = rows._finding({"id": "raised", "idea": "Si ferma.", "evidence": evidence})
    assert finding.places == (Place("return y[0]"),) and finding.evidence.got == "IndexError"
