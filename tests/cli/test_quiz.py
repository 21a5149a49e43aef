import re
import shutil
import subprocess
from collections import Counter
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from course_lib.cli import corso
from course_lib.errors import CourseError
from course_lib.grading.store.backups import BACKUPS, SEED_FILE, Backups
from course_lib.notebooks import copying
from course_lib.notebooks.lesson_form import quiz as quiz_in
from course_lib.practice.kinds import KINDS
from tests.support import COURSE, ROOT, copy_course, needs, read

BANK = "risultati/quiz.xml"


@pytest.fixture
def root(tmp_path, monkeypatch):
    folder = tmp_path / "corso"
    (folder / "lessons").mkdir(parents=True)
    shutil.copy(COURSE.lessons()[2], folder / "lessons")
    monkeypatch.chdir(copy_course(folder).root)
    return folder


def quiz(*arguments):
    return CliRunner().invoke(corso, ["quiz", "--varianti=1", *arguments], catch_exceptions=False)


def sizes(path):
    """How many questions each category has, by its path below Moodle's own top."""
    found = Counter()
    for question in ElementTree.parse(path).getroot():
        if name := question.findtext("category/text"):
            category = tuple(name.removeprefix("$course$/top/").split("/"))
        else:
            found[category] += 1
    return found


def test_the_bank_has_every_lessons_quiz_and_every_kind(root):
    shutil.copytree(ROOT / "lessons", root / "lessons", dirs_exist_ok=True)
    output, found = quiz("--varianti=2").output, sizes(root / BANK)
    asked = [len(quiz_in(read(path))) for path in COURSE.lessons()]
    assert list(found.values()) == [*filter(None, asked), *[2] * len(KINDS)]
    (top,) = {path[0] for path in found}
    assert f"«{top}»" in output and f"lezioni: {sum(asked)}." in output
    assert not re.search(r"\$(?!course\$|/top)", (root / BANK).read_text("utf-8"))
    assert (root / SEED_FILE).read_text().strip() not in (root / BANK).read_text("utf-8")


def test_the_same_bank_is_the_same_file_and_any_other_has_categories_of_its_own(root):
    quiz()
    quiz("--uscita=uguale.xml")
    assert (root / "uguale.xml").read_bytes() == (root / BANK).read_bytes()
    quiz("--uscita=più.xml", "--varianti=2")
    (root / SEED_FILE).write_text("un altro seme")
    assert "è cambiato" in quiz("--uscita=altro.xml").output
    banks = [set(sizes(root / name)) for name in (BANK, "più.xml", "altro.xml")]
    assert len(set.union(*banks)) == sum(map(len, banks))


@pytest.mark.parametrize("place", [BANK, "quiz.xml"])
def test_where_the_bank_may_go_neither_git_nor_a_copy_takes_it(root, place):
    assert quiz("--uscita", place).exit_code == 0
    shutil.copy(ROOT / ".gitignore", root)
    git = needs(shutil.which("git"), "git")
    subprocess.run([git, "init", "-q"], check=True)
    assert subprocess.run([git, "check-ignore", "-q", place]).returncode == 0
    assert place.split("/")[0] not in (*copying.FILES, *copying.FOLDERS)


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("--uscita=lessons/quiz.xml", "arrivare agli studenti"),
        ("--uscita=risultati/../docs/img/quiz.xml", "arrivare agli studenti"),
        ("--uscita=nbgrader_config.py", "un file .xml"),
        ("--varianti=0", "da 1 a 100"),
        ("--varianti=101", "da 1 a 100"),
    ],
)
def test_a_refusal_writes_nothing(root, argument, cause):
    before = sorted(root.rglob("*"))
    result = quiz(argument)
    assert result.exit_code == 1 and cause in result.output
    assert sorted(root.rglob("*")) == before


def test_a_seed_made_here_lets_grading_start_and_is_guarded_from_then_on(root):
    quiz()
    quiz()
    backups = Backups(root, "sqlite:///gradebook.db")
    assert backups.require_nothing_lost() == []
    (copy,), before = root.glob(f"{BACKUPS}/*/*"), (root / BANK).read_bytes()
    (root / SEED_FILE).unlink()
    assert re.search(f"non c'è più.*varianti dei quiz.*{re.escape(str(copy))}", quiz().output)
    with pytest.raises(CourseError, match="non c'è più"):
        backups.require_nothing_lost()
    shutil.copy(copy, root)
    assert quiz().exit_code == 0 and (root / BANK).read_bytes() == before


def test_a_seed_lost_before_any_backup_is_not_replaced_in_silence(root):
    shutil.copy(ROOT / "tests/reference/format_1/gradebook.db", root)
    assert f"{SEED_FILE} non c'è più" in quiz().output
    assert not (root / SEED_FILE).exists()


def test_a_damaged_gradebook_neither_stops_the_bank_nor_becomes_a_backup(root):
    (root / SEED_FILE).write_text("il seme dei test")
    (root / "gradebook.db").write_text("danneggiato")
    assert quiz().exit_code == 0
    assert [path.name for path in root.glob(f"{BACKUPS}/*/*")] == [SEED_FILE]
