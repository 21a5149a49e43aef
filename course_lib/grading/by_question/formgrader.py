"""Keeps the rubric's comments true when a score has been changed in Formgrader."""

from course_lib.grading.by_question import tables
from course_lib.grading.by_question.questions import questions_in
from course_lib.grading.by_question.rubric import paragraphs_of, with_paragraphs
from course_lib.grading.store.gradebook import Book


def drop_outdated_reasons(book: Book) -> None:
    """Only the sentences on missing points go. What the teacher wrote or chose stays."""
    with book.engine.begin() as db:
        tables.lock_for_writing(db)
        for question in questions_in(book.assignment):
            rubric = tables.read_rubric(db, book, question)
            explained = {criterion.id for criterion in rubric if criterion.if_missing}
            for answer in tables.read_answers(db, book, question) if explained else ():
                mark = answer.mark
                if outdated := explained & mark.said.keys() - paragraphs_of(mark, rubric).keys():
                    said = {key: text for key, text in mark.said.items() if key not in outdated}
                    tables.write_mark(db, answer, with_paragraphs(mark, said, mark.note))
