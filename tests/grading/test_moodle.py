"""The round trip, on downloads from a real Moodle."""

import os
import shutil
import zipfile
from datetime import datetime

import pytest

from course_lib.errors import CourseError
from tests.grading.classroom import (
    FILE,
    GAIN,
    MOODLE,
    NAME,
    as_bytes,
    configure,
    from_moodle,
    gradebook,
    graded,
    mark_by_hand,
    page_of,
    solved,
    standing,
    table,
    unflag,
    uploaded,
    zipped,
)
from tests.support import copy_course, run

NICCOLO, RITA, BICE = "Niccolò DAngelo_20", "Rita Ritardo_11", "Bice Bozza_17"
FIRST_UPLOAD = {20: 24, 16: 3, 13: 24, 12: 9, 14: 18, 11: 24, 15: 18}


@pytest.fixture
def course(tmp_path):
    return copy_course(tmp_path, GAIN, NAME)


def edited(course, sheet, *replacements):
    text = (MOODLE / sheet).read_text("utf-8")
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    (course.root / "foglio.csv").write_text(text, "utf-8")
    return course.root / "foglio.csv"


def recipients(report):
    """The participants to whom Moodle would deliver the pages of feedback.zip."""
    names = (name.split("_") for name in zipfile.ZipFile(report.folder / "feedback.zip").namelist())
    return sorted(int(name[1]) for name in names if name[2:3] == ["assignsubmission"])


def test_the_final_mark_replaces_the_provisional_one_and_nothing_else(course):
    report, rows = from_moodle(course, "individual")
    assert uploaded(report) == FIRST_UPLOAD
    assert (rows[BICE].state, rows["Teo Solotesto_19"].state) == ("da_controllare", "non_valutato")
    assert "Bozza" in rows[BICE].problems[0] and "Colab" in rows["Teo Solotesto_19"].problems[0]
    assert "in ritardo di 23 ore e 50 minuti" in page_of(report, RITA)

    mark_by_hand(course, NICCOLO, 2, name=GAIN, extra=1)
    report, _ = from_moodle(course, "individual")
    assert "scarica di nuovo il foglio" in report.warnings[0]
    for sheet in ("foglio_after_upload.csv", "foglio_after_upload_english.csv"):
        os.utime(shutil.copy(MOODLE / "individual" / sheet, course.root), (1.8e9, 1.8e9))
        report, rows = from_moodle(course, "individual", course.root / sheet)
        assert (uploaded(report), rows[NICCOLO].thirtieths) == ({20: 30}, 30)
        assert [warning.rpartition(": ")[2] for warning in report.warnings] == [f"{BICE}."]
        *_, graded_at, comment = table(report.folder / "foglio_moodle.csv")[0].values()
        assert datetime.fromisoformat(graded_at).tzinfo
        assert datetime.fromisoformat(graded_at).timestamp() == 1.8e9
        assert (comment, rows[RITA].seconds_late) == ("Punti: 11 su 10. Vedi il file.", 85_800)


def test_a_mark_typed_in_moodle_stays_even_under_our_comment(course):
    changed = ('"9,00","30,00"', '"12,00","30,00"')
    sheet = edited(course, "individual/foglio_with_hand_marks.csv", changed)
    report, _ = from_moodle(course, "individual", sheet)
    assert uploaded(report) == {}  # nor does Niccolò's provisional mark undo his final one
    assert "Marco Rossi_16 e Zoë De Santis-Calò_12" in " ".join(report.warnings)


def test_our_mark_is_replaced_under_the_teachers_own_comment(course):
    from_moodle(course, "individual")
    mark_by_hand(course, NICCOLO, 1, name=GAIN)
    ours = "Punti: 8 su 10. Voto provvisorio: manca la parte corretta a mano."
    sheet = edited(course, "individual/foglio_after_upload.csv", (ours, "- vieni a ricevimento"))
    report, _ = from_moodle(course, "individual", sheet)
    assert uploaded(report) == {20: 27}
    assert table(report.folder / "foglio_moodle.csv")[0]["Commenti"] == "- vieni a ricevimento"


def test_a_draft_counts_once_accepted_or_handed_in(course):
    from_moodle(course, "individual")
    assert from_moodle(course, "individual", None)[1][BICE].state == "da_controllare"
    handed_in = ("Bozza (non consegnato)", "Consegnato per la valutazione")
    report, _ = from_moodle(
        course, "individual", edited(course, "individual/foglio.csv", handed_in)
    )
    assert uploaded(report)[17] == 18
    assert 17 not in uploaded(from_moodle(course, "individual")[0])
    unflag(course, BICE, GAIN)
    assert uploaded(from_moodle(course, "individual")[0])[17] == 18


def test_the_courses_penalty_applies_to_moodles_lateness(course):
    (course.root / "ritardi.py").write_text(
        "from nbgrader.plugins import BasePlugin\n"
        "class AOre(BasePlugin):\n"
        "    def late_submission_penalty(self, student, score, seconds):\n"
        "        return seconds // 3600 / 10\n"
    )
    configure(course, 'c.AssignLatePenalties.plugin_class = "ritardi.AOre"')
    report, rows = from_moodle(course, "individual")
    assert uploaded(report) == {**FIRST_UPLOAD, 11: 17.1}
    with gradebook(course) as book:
        assert book.find_submission(GAIN, RITA).late_submission_penalty == 2.3


def test_a_newer_submission_than_the_zip_holds_is_noticed(course):
    from_moodle(course, "individual")
    sheet = edited(
        course, "individual/foglio.csv", ("1 gennaio 2027, 06:43", "2 gennaio 2027, 09:00")
    )
    for _ in range(2):
        assert (
            "scarica di nuovo lo zip"
            in from_moodle(course, "individual", sheet)[1][RITA].problems[0]
        )


def test_an_older_download_passed_for_the_first_time_is_noticed(course):
    from_moodle(course, "blind")
    with zipfile.ZipFile(course.root / "vecchio.zip", "w") as archive:
        name = f"Partecipante_25_assignsubmission_file/{GAIN}.ipynb"
        archive.writestr(zipfile.ZipInfo(name, (2026, 12, 1, 0, 0, 0)), as_bytes(solved(GAIN)))
    _, rows = graded(course, course.root / "vecchio.zip", GAIN)
    assert "più recente" in rows["Partecipante_25"].problems[0]


def test_a_group_is_marked_once_and_each_member_gets_the_mark(course):
    report, _ = from_moodle(course, "groups", None)
    assert recipients(report) == [] and "--foglio" in report.warnings[0]
    report, rows = from_moodle(course, "groups")
    assert uploaded(report) == {9: 3, 8: 3, 4: 24, 1: 24, 6: 9, 10: 9, 2: 9}
    assert recipients(report) == list(range(1, 11))
    assert {row.state for row in rows.values() if "default" in row.group} == {"da_controllare"}
    mark_by_hand(course, "Gruppo C_3", 2, "Bravi", name=GAIN)
    report, _ = from_moodle(course, "groups")
    assert [uploaded(report)[number] for number in (6, 10, 2)] == [15, 15, 15]
    assert "Bravi" in page_of(report, "Teo Solotesto_10")
    assert run("nbgrader", "export", cwd=course.root).returncode == 0
    scores = {line["student_id"]: line["score"] for line in table(course.root / "grades.csv")}
    assert (len(scores), scores["Teo Solotesto_10"]) == (10, "5.0")


def test_a_folder_is_not_given_to_a_stranger_with_its_number(course):
    sheet = edited(course, "individual/foglio.csv", ("Rita Ritardo", "Ugo Neri"))
    report, rows = from_moodle(course, "individual", sheet)
    assert 11 not in [*uploaded(report), *recipients(report)]
    assert "Ugo Neri" in rows[RITA].problems[0]
    with pytest.raises(CourseError, match="Nessuna consegna corrisponde"):
        from_moodle(course, "groups", sheet)


def test_a_person_is_the_same_in_another_exercise_and_once_anonymity_is_lifted(course):
    files = {f"Nico Dangelo_77_assignsubmission_file/{FILE}": solved()}
    (course.root / "uno.zip").write_bytes(zipped(files))
    (course.root / "uno.csv").write_text(
        "Identificativo;Nome;Codice identificativo;Valutazione;Valutazione massima\n"
        "Partecipante77;Nico Dangelo;90000;;30\n"
    )
    graded(course, course.root / "uno.zip", worksheet=course.root / "uno.csv")
    from_moodle(course, "blind")
    mark_by_hand(course, "Partecipante_28", 1.5, "Quasi", name=GAIN)
    for folder in ("blind_revealed", "blind"):
        report, rows = from_moodle(course, folder)
        assert standing(rows) == {
            "Nico Dangelo_77": ("valutato", 9.5),
            "Marco Rossi_25": ("valutato", 1),
            "Marco Rossi_26": ("valutato", 8),
        }
    assert rows["Nico Dangelo_77"].person.name == "Niccolò D'Angelo"
    assert "Quasi" in page_of(report, "Nico Dangelo_77")
    assert len(list(report.folder.glob("feedback/*"))) == 3
    with gradebook(course) as book:
        assert sorted((s.last_name, len(s.submissions)) for s in book.students) == [
            ("D'Angelo", 2),
            ("Rossi", 1),
            ("Rossi", 1),
        ]


def test_the_same_number_on_another_site_is_another_person(course):
    from_moodle(course, "individual")
    other = [("090001", "070001"), ("s1@", "altro@")]
    report, rows = from_moodle(
        course, "individual", edited(course, "individual/foglio.csv", *other)
    )
    assert sorted(r.person.matricola for r in rows.values() if r.person.name == "Marco Rossi") == [
        "070001",
        "090001",
        "090002",
    ]
    assert len(table(report.folder / "foglio_moodle.csv")) == len(FIRST_UPLOAD)


def test_a_file_sent_by_mail_joins_its_person_and_the_old_zip_does_not_undo_it(course):
    from_moodle(course, "individual")
    for name in ("090005", "s8@example.invalid"):  # Teo, refused; Nando, who had handed in nothing
        (course.root / f"{name}.ipynb").write_bytes(as_bytes(solved(GAIN)))
        graded(course, course.root / f"{name}.ipynb", GAIN)
    report, rows = from_moodle(course, "individual")
    assert uploaded(report) == {**FIRST_UPLOAD, 19: 24, 18: 24}
    assert (len(rows), rows["Nando Nulla_18"].person.name) == (10, "Nando Nulla")


def test_a_file_sent_by_mail_takes_its_lateness_from_the_latest_worksheet(course):
    configure(course, 'c.LateSubmissionPlugin.penalty_method = "zero"')
    from_moodle(course, "individual")
    for name in ("090007", "090008"):  # Rita, who was late; Nando, who had handed in nothing
        (course.root / f"{name}.ipynb").write_bytes(as_bytes(solved(GAIN)))
        graded(course, course.root / f"{name}.ipynb", GAIN)
    report, rows = from_moodle(course, "individual")
    assert uploaded(report)[11] == 0 and "scadenza è passata" in rows["Nando Nulla_18"].problems[0]
    sheet = edited(
        course, "individual/foglio.csv", ("23 ore 50 min. in ritardo", "Proroga concessa")
    )
    assert uploaded(from_moodle(course, "individual", sheet)[0])[11] == 24


def test_between_a_persons_own_work_and_their_groups_the_later_counts(course):
    from_moodle(course, "individual")
    report, rows = from_moodle(course, "groups")
    assert (len(rows), uploaded(report)[9]) == (10, 3)
    for name in ("Gruppo A", "090001"):
        notebook = solved(GAIN) if name == "Gruppo A" else solved(GAIN, guadagno_a_mano="")
        (course.root / f"{name}.ipynb").write_bytes(as_bytes(notebook))
        graded(course, course.root / f"{name}.ipynb", GAIN)
    _, rows = from_moodle(course, "groups")
    assert (len(rows), rows[NICCOLO].points, rows["Marco Rossi_16"].points) == (10, 8, 7)


def test_what_moodle_has_and_the_zip_lacks_or_the_reverse_is_named(course):
    from_moodle(course, "individual")
    swaps = [("Nessuna consegna", "Consegnato"), ('090009,"Consegnato', '090009,"Nessuna consegna')]
    (course.root / "altro.ipynb").write_bytes(as_bytes(solved(GAIN)))
    sheet = edited(course, "individual/foglio.csv", *swaps)
    report, _ = graded(course, course.root / "altro.ipynb", GAIN, worksheet=sheet)
    assert 15 not in uploaded(report)
    assert [line.rpartition(": ")[2] for line in report.warnings] == [
        "altro.",
        "伟 王_15.",
        "Nando Nulla.",
    ]


def test_another_exercises_zip_is_refused_whole(course):
    with pytest.raises(CourseError, match=f"nessuna consegna di {NAME}"):
        from_moodle(course, "individual", name=NAME)
    (course.root / "090001.ipynb").write_bytes(as_bytes(solved(GAIN)))
    with pytest.raises(CourseError, match=f"nessuna consegna di {NAME}"):
        graded(course, course.root / "090001.ipynb")
    assert not (course.root / "submitted").exists()
