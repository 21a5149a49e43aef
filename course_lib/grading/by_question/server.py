"""Serves the marking page on loopback, to whoever has its token.

Requests are answered one at a time: each is short, and none waits for a grading run.
"""

import asyncio
import json
import secrets
import socket
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from tornado import httpserver, netutil, web

from course_lib.errors import CourseError
from course_lib.grading.by_question import evidence, pages
from course_lib.grading.by_question.changes import Done, Request, Stale
from course_lib.grading.by_question.exercises import Exercises, Opened
from course_lib.grading.by_question.flag_changes import settle_flag
from course_lib.grading.by_question.mark_changes import mark_answers
from course_lib.grading.by_question.rubric_changes import edit_rubric
from course_lib.grading.by_question.tables import student_of
from course_lib.grading.intake.files import Refused
from course_lib.grading.job import write_results_again
from course_lib.grading.result_files import CLASS_PAGE
from course_lib.grading.store.store import Busy, Unwritable, causes_named

HOST = "127.0.0.1"
LARGEST_REQUEST = 2_000_000
POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
"""Whatever got past the escaping could neither run nor fetch."""


@dataclass
class State:
    exercises: Exercises
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    history: list[Done] = field(default_factory=list)
    folders: dict[str, Path] = field(default_factory=dict)
    """By exercise, where the button wrote the results."""

    def link(self, path: str, **query: str) -> str:
        """The token travels in addresses: a cookie would go to every port of this machine."""
        return f"{path}?{urlencode({**query, 'token': self.token})}"


class Handler(web.RequestHandler):
    def initialize(self, state: State) -> None:
        self.state = state

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-store")

    def prepare(self) -> None:
        if not secrets.compare_digest(self.query("token").encode(), self.state.token.encode()):
            self.refuse(403, "Apri l'indirizzo che «valuta» ha scritto nel terminale, per intero.")

    def query(self, name: str) -> str:
        return self.get_query_argument(name, "")

    @property
    def opened(self) -> Opened:
        return self.state.exercises.opened(self.exercise)

    @property
    def exercise(self) -> str:
        return self.query("esercizio") or self.state.exercises.meant_by(None)

    def answer(self, work: Callable[[], str | bytes | dict[str, Any]]) -> None:
        """409 asks for a reload, 422 for another input, and 503 for another try."""
        try:
            with causes_named("La causa: {}."):
                self.finish(work())
        except CourseError as error:
            if isinstance(error, Unwritable):
                self.state.exercises.close()
            can_pass = isinstance(error, Busy | Unwritable)
            self.refuse(409 if isinstance(error, Stale) else 503 if can_pass else 422, str(error))

    def refuse(self, status: int, problem: str) -> None:
        self.set_status(status)
        if status == 503:
            self.set_header("Refresh", "3")
        is_page = self.request.method == "GET"
        self.finish(pages.problem_page(problem) if is_page else {"problem": problem})


class Page(Handler):
    def get(self) -> None:
        self.answer(
            lambda: pages.marking_page(
                self.opened,
                self.query("domanda"),
                join_identical=not self.query("singole"),
                exercises=list(self.state.exercises.last_filed()),
                link=self.state.link,
            )
        )


class Change(Handler):
    def post(self) -> None:
        self.answer(self.change)

    def change(self) -> dict[str, Any]:
        opened, history = self.opened, self.state.history
        try:
            question = opened.questions[key] if (key := self.query("domanda")) else None
            undo = history[int(number)].undo if (number := self.query("annulla")) else None
            request = Request(**{"action": "", **json.loads(self.request.body)})
        except (ValueError, TypeError, LookupError):
            raise web.HTTPError(400) from None
        if undo:
            done = undo()
        elif question is None:
            done = settle_flag(opened.store, opened.questions.values(), request)
        else:
            change = edit_rubric if request.action in ("edit", "remove") else mark_answers
            done = change(opened.store, question, request)
        history.append(done)
        reply = {"number": len(history) - 1, "versions": done.versions, "rewritten": done.rewritten}
        changed = next(iter(done.versions), None)
        return reply | (pages.changed_pieces(opened, question, changed) if changed else {})


class Evidence(Handler):
    def get(self) -> None:
        self.answer(self.evidence)

    def evidence(self) -> str | bytes:
        opened, key = self.opened, self.query("id")
        with opened.store.book.engine.connect() as db:
            student = student_of(db, key)
        if student is None:
            raise CourseError("Questa consegna non c'è più: ricarica la pagina.")
        if not (number := self.query("file")):
            link = self.state.link("/consegna", esercizio=self.exercise, id=key)
            question = opened.questions.get(self.query("domanda"))
            return pages.evidence_piece(opened, student, question, link)
        files = evidence.files_of(opened.store, student)
        if number not in map(str, range(len(files))):
            raise web.HTTPError(404)
        entry, _ = files[int(number)]
        try:
            content = entry.content(opened.store.limits.notebook_mb)
            if self.query("vedi"):
                return pages.notebook_piece(opened, student, content)
        except Refused as reason:
            raise CourseError(f"Il file {reason}.") from None
        self.set_header("Content-Type", "application/octet-stream")
        name = quote(entry.parts[-1], safe="", errors="replace")
        self.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{name}")
        return content


class Results(Handler):
    def post(self) -> None:
        self.answer(self.write_results)

    def write_results(self) -> dict[str, Any]:
        name = self.opened.store.assignment.name
        report = write_results_again(self.state.exercises.course, name)
        self.state.folders[name] = report.folder
        return {"html": pages.results_piece(report, self.state.link("/risultati", esercizio=name))}

    def get(self) -> None:
        if (folder := self.state.folders.get(self.exercise)) is None:
            raise web.HTTPError(404)
        self.answer((folder / CLASS_PAGE).read_bytes)


def listen(port: int) -> socket.socket:
    """Port 0 is any free one."""
    try:
        return netutil.bind_sockets(port, HOST)[0]
    except OSError:
        raise CourseError(f"La porta {port} è occupata o riservata: scegline un'altra.") from None


async def serve(state: State, listening: socket.socket, ready: Callable[[], object]) -> None:
    """Until it is cancelled."""
    handlers = {"/": Page, "/modifica": Change, "/consegna": Evidence, "/risultati": Results}
    application = web.Application(
        [(path, handler, {"state": state}) for path, handler in handlers.items()],
        static_path=str(Path(__file__).with_name("static")),
        log_function=lambda handler: None,  # the addresses hold the token
    )
    server = httpserver.HTTPServer(application, max_body_size=LARGEST_REQUEST)
    server.add_socket(listening)
    ready()
    try:
        await asyncio.Event().wait()
    finally:
        server.stop()
