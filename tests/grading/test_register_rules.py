"""The register's rules, on classes that are described instead of graded."""

import shlex

import pytest

from course_lib.checks.catalogue import questions_of
from course_lib.errors import CourseError
from course_lib.grading.intake.submission import Person
from course_lib.grading.term.behind import falling_behind
from course_lib.grading.term.entries import Entry
from course_lib.grading.term.facts import Facts
from course_lib.grading.term.misconceptions import MISCONCEPTIONS
from course_lib.grading.term.persistence import misconceptions_in, persistent_in
from course_lib.grading.term.register import register_of
from course_lib.grading.term.requests import rulings_meant
from course_lib.grading.term.rulings import Kind, Ruling
from course_lib.grading.term.wording import command
from course_lib.grading.term.work import Work, WorkState
from course_lib.notebooks.course import Course
from course_lib.notebooks.manifest import Manifest
from tests.support import COURSE

FINAL, PROVISIONAL, UNMATCHED = "definitivo", "provvisorio", "da_abbinare"
FROM_MOODLE = Work(WorkState.GRADED, 5, is_numbered=True)


def entry(key, name="", matricola="", email="", listed="", **works):
    """Each exercise is a letter, and is worth ten points."""
    works = {k: w if isinstance(w, Work) else Work(WorkState.GRADED, w) for k, w in works.items()}
    person = Person(name or key, "", matricola, email, key)
    return Entry(person, bool(matricola or email or listed), works, set(listed))


def facts_of(entries, overdue=""):
    works = {}
    for one in entries:
        for name, work in one.works.items():
            works.setdefault(name, []).append((one.person, work))
    return Facts(works, dict.fromkeys(works, 10), set(overdue), entries, [], list(works))


def register(*entries, rulings=(), overdue="", **weights):
    return register_of(facts_of(entries, overdue), Manifest({}, {}, weights, []), rulings)


def marks(*entries, **settings):
    standings = register(*entries, **settings).standings
    return {s.person.student: (s.state, s.thirtieths) for s in standings}


def crowd(size, **works):
    return [entry(f"s{k}", f"Nome{k} {k * 7919}", str(100 + k), **works) for k in range(size)]


def test_weights_missing_work_and_extra_credit():
    found = marks(
        entry("anna", a=10, b=5, c=0),
        entry("bruno", a=14, c=10),
        entry("carla", a=0, b=0),
        entry("dario", c=10),
        b=2,
        c=0,
    )
    assert found == {
        "anna": (FINAL, 20),
        "bruno": (FINAL, 10),
        "carla": (FINAL, 0),
        "dario": ("nessuna_consegna", None),
    }


@pytest.mark.parametrize(
    "work",
    [Work(WorkState.TO_MARK, 4, 2), Work(WorkState.TO_REVIEW, 4), Work(WorkState.NOT_GRADED)],
)
def test_pending_work_withholds_the_mark_only_where_it_counts(work):
    anna = entry("anna", a=10, b=work)
    (standing,) = register(anna).standings
    assert (standing.thirtieths, standing.provisional) == (None, 15 + 1.5 * (work.points or 0))
    assert marks(anna, b=0) == {"anna": (FINAL, 30)}


@pytest.mark.parametrize("work", [{}, {"b": 1}, {"b": Work(WorkState.NOT_GRADED)}])
def test_an_excused_exercise_leaves_that_mark_alone(work):
    everyone = entry("anna", a=10, c=7, **work), entry("bruno", a=10, b=0, c=7)
    found = register(*everyone, rulings=[Ruling(Kind.EXCUSED, "anna", "b")], b=2, c=0.5)
    assert [standing.thirtieths for standing in found.standings] == [27, 11.57]
    assert [standing.person.name for standing, _ in falling_behind(found)] == ["bruno"]


def test_a_class_whose_download_is_still_to_pass_gets_no_zeros():
    ours, theirs = (Work(WorkState.GRADED, 10, origin=origin) for origin in ("A.zip", "B.zip"))
    everyone = [entry("ada", a=ours, b=ours), entry("anna", a=ours, b=ours), entry("bice", a=ours)]
    everyone += [entry("ugo", a=theirs), entry("zeno", a=theirs)]
    assert [mark for _, mark in marks(*everyone).values()] == [30, 30, 15, None, None]
    assert [s.person.name for s, _ in falling_behind(register(*everyone))] == ["bice"]
    assert marks(*everyone, rulings=[Ruling(Kind.COUNTED, "b")])["ugo"] == (FINAL, 15)
    everyone[-1].listed_in.add("b")
    assert marks(*everyone)["ugo"] == (FINAL, 15)


def test_a_zero_from_before_someone_joined_is_pointed_out():
    found = register(
        entry("anna", listed="ab", a=9, b=9),
        entry("nuova", listed="b", b=10),
        entry("pigra", listed="ab", b=10),
    )
    assert [s.notes for s in found.standings] == [[], ["non risulta nel foglio di a"], []]


def test_excused_from_everything_there_is_no_mark():
    rulings = [Ruling(Kind.EXCUSED, "anna", "a")]
    assert marks(entry("anna", a=3), rulings=rulings) == {"anna": ("nessuna_consegna", None)}


def test_a_running_extension_is_not_a_zero_yet():
    anna = entry("anna", a=10)
    anna.extended_in.add("b")
    assert marks(anna, entry("bruno", a=1, b=1))["anna"] == (PROVISIONAL, None)


@pytest.mark.parametrize(
    ("handed_in", "size", "settings", "expected"),
    [
        (1, 20, {}, (FINAL, 30)),
        (1, 10, {}, (PROVISIONAL, None)),
        (6, 20, {}, (PROVISIONAL, None)),
        (1, 3, {}, (FINAL, 15)),
        (1, 20, {"overdue": "b"}, (FINAL, 15)),
        (1, 10, {"rulings": [Ruling(Kind.COUNTED, "b")]}, (FINAL, 15)),
        (1, 3, {"rulings": [Ruling(Kind.EXCLUDED, "s2")]}, (FINAL, 30)),
        (1, 10, {"b": 0}, (FINAL, 30)),
    ],
)
def test_an_exercise_counts_once_it_was_set_to_the_class(handed_in, size, settings, expected):
    everyone = crowd(size, a=10)[:-handed_in] + crowd(size, a=10, b=10)[-handed_in:]
    assert marks(*everyone, **settings)["s0"] == expected


@pytest.mark.parametrize(
    ("first", "second", "states"),
    [
        (entry("Zoë Calò", a=5), entry("calo_zoe", b=5), [FINAL]),
        (entry("rossi_a", a=5), entry("rossi_b", b=5), [FINAL]),
        (entry("1", "Ada Re", "90001", a=5), entry("Re Ada", b=5), [FINAL]),
        (entry("1", "Ada Re", "90001", a=5), entry("2", "A. R.", "090001", b=5), [FINAL]),
        (entry("1", "Ada Re", "90001", a=5), entry("2", "Ada Re", "90002", b=5), [FINAL] * 2),
        (entry("Marco Rossi", a=5, b=5), entry("Mario Rossi", a=5), [FINAL] * 2),
        (entry("Marco Rossi", a=5), entry("Marco Rosi", b=5), [UNMATCHED] * 2),
        (entry("rossi_01", **{"01_a": 5}), entry("rossi es2", **{"02_b": 5}), [UNMATCHED] * 2),
        (entry("Ada Re", a=5, b=5), entry("Re Ada", b=5), [UNMATCHED] * 2),
        (entry("1", "Ada Re", a=FROM_MOODLE), entry("2", "Ada Re", a=FROM_MOODLE), [FINAL] * 2),
        (entry("studente11", a=5), entry("studente12", b=5), [FINAL] * 2),
        (entry("Marco Rossi", a=5), entry("rossimarco", b=5), [UNMATCHED] * 2),
        (
            entry("1", "Ada Re", email="ada@x", a=5),
            entry("2", "Ada Re", email="re@x", b=5),
            [UNMATCHED] * 2,
        ),
    ],
)
def test_one_person_two_people_or_a_question(first, second, states):
    assert [standing.state for standing in register(first, second).standings] == states


def test_a_join_by_name_is_declared_and_can_be_refused():
    pair = entry("1", "Ada Re", a=10), entry("2", "Ada Re", b=10)
    assert register(*pair).standings[0].notes == ["uniti in base al nome: 1 e 2"]
    assert marks(*pair, rulings=[Ruling(Kind.DISTINCT, "2", "1")]) == dict.fromkeys(
        "12", (FINAL, 15)
    )


def test_namesakes_who_take_turns_are_not_joined():
    everyone = [
        entry("1", "Ada Re", listed="a", a=10),
        entry("2", "Ada Re", listed="a"),
        entry("3", "Ada Re", listed="b"),
        entry("4", "Ada Re", listed="b", b=10),
    ]
    assert marks(*everyone) == dict.fromkeys("124", (UNMATCHED, None))
    settled = marks(*everyone, rulings=[Ruling(Kind.SAME, "4", "2")])
    assert settled == dict.fromkeys("14", (FINAL, 15))


def test_a_second_file_under_a_listed_name_is_one_question():
    everyone = [
        entry("1", "Ada Re", listed="a", a=10),
        entry("2", "Ada Re", listed="b", b=Work(WorkState.GRADED, 2, filed="lunedì")),
        entry("ada_re", b=Work(WorkState.GRADED, 8, filed="martedì")),
    ]
    (case,) = register(*everyone).unmatched
    assert [student.ids for student in (case.student, *case.candidates)] == [{"ada_re"}, {"1", "2"}]
    assert marks(*everyone, rulings=[Ruling(Kind.SAME, "ada_re", "1")]) == {"1": (FINAL, 27)}


def test_a_file_with_no_owner_holds_the_marks_of_those_who_lack_it():
    everyone = [*crowd(3, a=10, b=10), entry("ada", "Ada Re", "7", a=10), entry("finale", b=4)]
    found = marks(*everyone)
    assert [found[key][0] for key in ("s0", "ada", "finale")] == [FINAL, PROVISIONAL, UNMATCHED]
    for ruling, expected in [
        (Ruling(Kind.SAME, "finale", "ada"), {"ada": (FINAL, 21)}),
        (Ruling(Kind.EXCLUDED, "finale"), {"ada": (FINAL, 15)}),
        (Ruling(Kind.CONFIRMED, "finale"), {"ada": (FINAL, 15), "finale": (FINAL, 6)}),
    ]:
        found = marks(*everyone, rulings=[ruling])
        assert {key: found[key] for key in found if key in ("ada", "finale")} == expected


def test_points_given_by_hand_keep_their_share_and_yield_to_a_graded_notebook():
    rulings = [Ruling(Kind.POINTS, "anna", "a", 2, maximum=4)]
    assert marks(entry("anna", a=Work(WorkState.NOT_GRADED)), rulings=rulings)["anna"] == (
        FINAL,
        15,
    )
    assert marks(entry("anna", a=9), rulings=rulings)["anna"] == (FINAL, 27)


@pytest.mark.parametrize(
    ("kind", "arguments", "cause"),
    [
        (Kind.EXCLUDED, ["Ugo"], "non c'è «Ugo»"),
        (Kind.EXCLUDED, ["re ada"], "scrivi «uno» o «due»"),
        (Kind.SAME, ["uno", "0071"], "servono due studenti"),
        (Kind.POINTS, ["uno", "a", "5"], "ha già un punteggio"),
        (Kind.POINTS, ["due", "a", "10,5"], "da 0 a 10"),
        (Kind.POINTS, ["due", "a", "nan"], "da 0 a 10"),
        (Kind.COUNTED, ["z"], "non esiste"),
    ],
)
def test_a_ruling_that_cannot_be_meant_is_refused(kind, arguments, cause):
    facts = facts_of([entry("uno", "Ada Re", "71", a=1), entry("due", "Ada Re", "72")])
    with pytest.raises(CourseError, match=cause):
        rulings_meant({kind: [arguments]}, [], facts)


@pytest.mark.parametrize("order", [1, -1])
def test_a_pairs_file_does_not_make_its_authors_one_person(order):
    facts = facts_of([entry("anna", a=8), entry("bruno", a=0), entry("anna_bruno", b=8)])
    joins = [("anna_bruno", name)[::order] for name in ("anna", "bruno")]
    with pytest.raises(CourseError, match="dai i punti a «bruno» con --punti"):
        rulings_meant({Kind.SAME: joins}, [], facts)
    assert len(rulings_meant({Kind.SAME: [joins[0], ("anna", "bruno")]}, [], facts)) == 2


@pytest.mark.parametrize("name", ["Niccolò D'Angelo_4", "$(ls) `x`", "a!b c", "a;b"])
def test_a_name_in_a_suggested_command_stays_text(name):
    suggested = command(Kind.EXCLUDED, name)
    assert shlex.split(suggested)[-2:] == ["--escludi", name]
    assert suggested.endswith('"') == name.startswith("Niccolò")


def test_who_is_falling_behind():
    late, unread = Work(WorkState.GRADED, 9, is_late=True), Work(WorkState.TO_MARK, 2, unmarked=8)
    found = register(
        entry("ferma", a=9, b=9),
        entry("debole", a=4, b=5, c=5, d=6),
        entry("cala", a=10, b=10, c=6, d=6),
        entry("tarda", a=9, b=9, c=late, d=late),
        entry("inciampa", a=10, b=10, c=2, d=10),
        entry("attende", a=unread, b=unread, c=unread, d=unread),
    )
    assert [(s.person.name, *reasons) for s, reasons in falling_behind(found)] == [
        ("ferma", "dopo b non ha più consegnato"),
        ("debole", "la media di ciò che ha consegnato è 15/30"),
        ("cala", "nelle ultime due consegne scende da 30/30 a 18/30"),
        ("tarda", "ha consegnato in ritardo gli ultimi due esercizi"),
    ]


def test_the_mean_of_who_is_behind_is_weighted_like_the_mark():
    ((standing, reasons),) = falling_behind(register(entry("anna", a=10, b=4), a=0.5, b=2))
    assert (standing.thirtieths, reasons) == (15.6, ["la media di ciò che ha consegnato è 15,6/30"])


def test_only_one_and_the_same_idea_persists():
    def told(*ids):
        return Work(WorkState.GRADED, 5, findings=frozenset(ids))

    unrelated = told("wrong", "normalised")
    first = {"01_impurita": told("natural-log"), "03_rapporto_di_guadagno": told("decimal-log")}
    second = {"01_impurita": unrelated, "03_rapporto_di_guadagno": 9, "09_importanza": unrelated}
    (found,) = persistent_in(
        register(entry("anna", **first), entry("bruno", **second)), MISCONCEPTIONS
    )
    assert found.counts == dict.fromkeys(first, (1, 2))
    assert [standing.person.name for standing in found.repeated_by] == ["anna"]


def test_a_teachers_mistakes_are_one_where_they_are_told_in_the_same_words(tmp_path):
    (borrowed, *_) = (
        m.idea for m in questions_of("01_impurita")["entropia"].mistakes if m.id == "natural-log"
    )
    ideas = {
        "50_uno": {"same": "Conti le giuste.", "alike": "Una cosa.", "log": borrowed},
        "51_due": {"renamed": "Conti le giuste.", "alike": "Un'altra cosa."},
    }
    (tmp_path / "questions").mkdir()
    for name, slips in ideas.items():
        (tmp_path / f"questions/ex{name}.py").write_text(
            "from course_lib.checks import Slip, ValueQuestion\n"
            f"SLIPS = [Slip(key, idea, 0) for key, idea in {slips!a}.items()]\n"
            "QUESTIONS = [ValueQuestion('x', None, 1, slips=SLIPS)]"
        )
    shown = {**ideas, "01_impurita": ["natural-log"], "52_senza_domande": []}
    works = {n: Work(WorkState.GRADED, 5, findings=frozenset({*shown[n], "wrong"})) for n in shown}
    known = misconceptions_in(Course(tmp_path), works)
    found = persistent_in(register(entry("anna", **works)), known)
    assert {p.misconception.title: [*p.counts] for p in found} == {
        "Conti le giuste.": ["50_uno", "51_due"],
        "Un'entropia che non è in bit: il logaritmo non è in base 2": ["01_impurita", "50_uno"],
    }


def test_the_misconceptions_name_real_findings_and_lessons():
    lessons = {path.stem for path in COURSE.lessons()}
    known = {
        (name, mistake.id)
        for name in COURSE.solution_names()
        for question in questions_of(name, COURSE.root).values()
        for kind in ("mistakes", "blind_spots", "symptoms", "slips")
        for mistake in getattr(question, kind, ())
    }
    listed = [(n, key) for m in MISCONCEPTIONS for n, ids in m.findings.items() for key in ids]
    assert set(listed) - known == set() and len(set(listed)) == len(listed)
    assert {misconception.lesson for misconception in MISCONCEPTIONS} <= lessons
