"""`course.toml`, and the texts that repeat what it says."""

import re

import pytest

from course_lib.errors import CourseError
from course_lib.notebooks.course import Course
from course_lib.notebooks.manifest import read_manifest
from tests.support import COURSE, ROOT, read

MANIFEST = COURSE.manifest()
GUIDE = (ROOT / "docs/docenti.md").read_text("utf-8")
LESSONS = [path.stem for path in COURSE.lessons()]


def test_it_places_and_schedules_everything_once():
    everything = sorted([*LESSONS, *COURSE.solution_names()])
    scheduled = [name for day in MANIFEST.calendar for name in day.in_class + day.at_home]
    assert sorted(MANIFEST.order) == everything
    assert sorted(scheduled) == sorted([*everything, "palestra"])
    assert all(scheduled.index(e) > scheduled.index(x) for e, x in MANIFEST.lesson_before.items())
    assert COURSE.unknown_in_manifest() == []


def test_the_map_follows_it():
    (text,) = (c.source for c in read(COURSE.lessons()[0]).cells if "## La mappa" in c.source)
    shown = {
        title: [re.findall(r"(\w+)\.ipynb", row) for row in table.splitlines()[2:]]
        for title, table in re.findall(r"^### (.+)\n\n((?:\|.*\n)+)", text, re.MULTILINE)
    }
    after = MANIFEST.lesson_before
    assert list(shown.items()) == [
        (title, [[lesson, *(e for e in after if after[e] == lesson)] for lesson in lessons])
        for title, lessons in list(MANIFEST.parts.items())[1:]
    ]


def test_each_statement_sends_to_its_lesson():
    for exercise, lesson in MANIFEST.lesson_before.items():
        statement = read(COURSE.solution(exercise)).cells[0].source
        assert re.search(r"lessons/(\w+)", statement)[1] == lesson


def test_the_guide_gives_its_calendar_and_weights():
    def named_in(cell):
        for kind, numbers in re.findall(r"(lezion|eserciz|palestra)\w*((?:[ ,e]+\d\d)*)", cell):
            names = LESSONS if kind == "lezion" else COURSE.solution_names()
            yield from [n for n in names if n[:2] in re.findall(r"\d\d", numbers)] or [kind]

    rows = re.findall(r"^\| \d+ \| (.*) \| (.*) \|$", GUIDE, re.MULTILINE)
    assert [[list(named_in(cell)) for cell in row] for row in rows] == [
        [day.in_class, day.at_home] for day in MANIFEST.calendar
    ]
    assert "1, e 2 per il progetto" in GUIDE
    assert {name: w for name, w in MANIFEST.weights.items() if w != 1} == {"12_progetto": 2}


def test_a_course_without_one_keeps_the_installed_order(tmp_path):
    assert Course(tmp_path).manifest() == MANIFEST
    assert MANIFEST.in_order(["13_mio", "03_rapporto_di_guadagno", "06_albero"]) == [
        "06_albero",
        "03_rapporto_di_guadagno",
        "13_mio",
    ]


def test_as_notepad_saves_it_and_with_a_misspelt_name(tmp_path):
    text = '[esercizi]\r\n13_erore = { peso = 0.5 }\r\n[[parte]]\r\ntitolo = "Impurità"\r\n'
    (tmp_path / "course.toml").write_bytes(text.encode("utf-8-sig"))
    manifest = Course(tmp_path).manifest()
    assert (manifest.weights, manifest.parts) == ({"13_erore": 0.5}, {"Impurità": []})
    assert Course(tmp_path).unknown_in_manifest() == ["13_erore"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"[esercizi]\na = { peso = 1,5 }", "riga 2.*decimali"),
        (b'[esercizi]\na = { peso = "2" }', "esercizi → a → peso serve un numero"),
        (b"[esercizi]\na = { peso = -1 }", "da zero in su"),
        (b"[esercizi]\na = { privato = true }", "non conosco «privato».*lezione o peso"),
        (b'[[parte]]\nlezioni = "01_a"', "lezioni serve un elenco"),
        (b'[[parte]]\nlezioni = ["01_a", "01_a"]', "più volte.*01_a"),
        (b"[[incontro]]\nin_aula = [1]", "testo fra virgolette"),
        (b'[[parte]]\ntitolo = "Impurit\xe0"', "UTF-8"),
    ],
)
def test_a_slip_in_it_is_named(tmp_path, text, cause):
    (tmp_path / "course.toml").write_bytes(text)
    with pytest.raises(CourseError, match=cause):
        read_manifest(tmp_path / "course.toml")
