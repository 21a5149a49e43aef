"""From the gradebook, and the teacher's new rulings, to the three files of the register."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sqlalchemy import NullPool, create_engine

from course_lib.grading.result_files import REGISTER_CSV, REGISTER_XLSX, RESULTS_FOLDER, TERM_PAGE
from course_lib.grading.store.store import causes_named
from course_lib.grading.term.exercises import refuse_misspelt_weights
from course_lib.grading.term.facts import read_facts
from course_lib.grading.term.page import write_term_page
from course_lib.grading.term.persistence import misconceptions_in
from course_lib.grading.term.register import TermRegister, register_of
from course_lib.grading.term.requests import Requests, rulings_meant, rulings_undone
from course_lib.grading.term.rulings import revised, save_rulings
from course_lib.grading.term.sheets import write_register_csv, write_register_xlsx
from course_lib.notebooks.build import directory_of
from course_lib.notebooks.course import Course
from course_lib.notebooks.manifest import MANIFEST_FILE

STOPPED = "Il registro non è aggiornato: {}. Se è aperto in Excel, chiudilo; poi ripeti il comando."


def write_register(
    course: Course, requests: Requests | None = None, to_undo: Sequence[str] = ()
) -> tuple[TermRegister, Path]:
    """Also gives the page. The gradebook changes only by the rulings, if all of them are sound."""
    directory, manifest = directory_of(course), course.manifest()
    folder = course.root / RESULTS_FOLDER
    with causes_named(STOPPED):
        facts = read_facts(directory)
        if (course.root / MANIFEST_FILE).exists():
            refuse_misspelt_weights(manifest, facts.works, facts.every_exercise)
        undone = rulings_undone(to_undo, facts)
        added = rulings_meant(requests or {}, undone, facts)
        if undone or added:
            engine = create_engine(directory.db_url, poolclass=NullPool)
            with contextlib.chdir(course.root), engine.begin() as db:
                save_rulings(db, undone, added)
        register = register_of(facts, manifest, revised(facts.rulings, undone, added))
        write_register_xlsx(folder / REGISTER_XLSX, register)  # the likeliest to be held open
        write_register_csv(folder / REGISTER_CSV, register)
        write_term_page(folder / TERM_PAGE, register, misconceptions_in(course, facts.works))
    return replace(register, undone=undone), folder / TERM_PAGE
