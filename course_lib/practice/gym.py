"""What the practice notebook calls: a fixed example, and the widget that draws new problems."""

import secrets
from collections.abc import Callable

import ipywidgets as widgets

from course_lib.checks.cards import verdict_card
from course_lib.practice.kinds import KINDS, draw
from course_lib.practice.pages import solution_card, statement_card

STATIC_NOTICE = (
    "Palestra interattiva: per estrarre un problema esegui il notebook fino a questa cella."
)


class Example:
    """One problem that never changes, shown a piece at a time."""

    def __init__(self, kind: str, seed: int) -> None:
        self.problem = draw(kind, seed)

    def show(self) -> None:
        statement_card(self.problem).show()

    def check(self, *typed: object) -> None:
        """Judge the answers, in the order in which the statement asks for them."""
        for answer, text in zip(self.problem.answers, typed, strict=False):
            verdict_card(answer.judge(str(text))).show()

    def show_solution(self) -> None:
        solution_card(self.problem).show()


class Gym(widgets.VBox):
    """Where no kernel runs, as on GitHub, its text form says how to bring it to life."""

    def __init__(self, new_seed: Callable[[], int | str] = secrets.token_hex) -> None:
        self.new_seed = new_seed
        self.menu = widgets.Dropdown(
            description="problema",
            options=[(kind.title, name) for name, kind in KINDS.items()],
            style={"description_width": "initial"},
            layout={"width": "24em", "max_width": "95%"},
        )
        self.another = widgets.Button(description="Nuovo problema")
        self.check = widgets.Button(description="Controlla", button_style="primary")
        self.statement, self.cards, self.solution = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.fields = widgets.VBox()
        top = widgets.HBox([self.menu, self.another], layout={"flex_flow": "row wrap"})
        super().__init__([top, self.statement, self.fields, self.check, self.cards, self.solution])
        self.menu.observe(self._draw, names="value")
        self.another.on_click(self._draw)
        self.check.on_click(self._judge_all)
        self._draw()

    def __repr__(self) -> str:
        return STATIC_NOTICE

    def _draw(self, _event: object = None) -> None:
        self.problem = draw(self.menu.value, self.new_seed(), lambda p: not p.is_for_homework)
        self.statement.value = statement_card(self.problem).html
        self.solution.value = solution_card(self.problem, folded=True).html
        self.cards.value = ""
        used = self.fields.children
        self.fields.children = [self._field(answer.name) for answer in self.problem.answers]
        for field in used:
            field.close()

    def _field(self, label: str) -> widgets.Text:
        field = widgets.Text(
            description=label,
            continuous_update=False,  # Enter, or leaving the field, sends the answer
            style={"description_width": "11em"},
            layout={"width": "24em", "max_width": "95%"},
        )
        field.observe(lambda _change: self._judge(empty_too=False), names="value")
        return field

    def _judge_all(self, _event: object) -> None:
        self._judge(empty_too=True)

    def _judge(self, empty_too: bool) -> None:
        self.cards.value = "".join(
            verdict_card(answer.judge(field.value)).html
            for answer, field in zip(self.problem.answers, self.fields.children, strict=True)
            if empty_too or field.value.strip()
        )
