import csv
from collections import Counter

from tests.support import copy_course, run


def test_demo_grades_a_varied_class_apart_from_the_real_gradebook(tmp_path):
    copy_course(tmp_path, "02_guadagno")
    result = run("course_lib.cli", "demo", cwd=tmp_path)
    assert str(tmp_path / "demo/risultati/classe.html") in result.stdout, result.stderr
    with (tmp_path / "demo/risultati/voti.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    states = Counter(row["stato"] for row in rows)
    assert states == {"valutato": 27, "da_controllare": 1, "non_valutato": 2}
    assert len({row["punti"] for row in rows}) > 5
    assert "senza tenere conto" in (tmp_path / "demo/risultati/classe.html").read_text("utf-8")
    assert f"spostati in {tmp_path / 'demo'} e scrivi" in result.stdout
    assert not (tmp_path / "gradebook.db").exists()
