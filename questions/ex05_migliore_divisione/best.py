"""The best split of a column or of a table. A column is judged as a table of one column."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from typing import Any

import numpy as np

from course_lib.checks.kinds import Kind, Number, WrongKind, describe, is_number
from course_lib.checks.question import BlindSpot, Case, FunctionQuestion, Mistake, Steps, Symptom

from ..shared import cuts
from ..shared.cuts import NO_CUT, all_cuts, close
from ..shared.nodes import Array
from . import thresholds
from .searches import (
    FIRST_COLUMN_FORGOTTEN,
    WRONG_SEARCHES,
    WRONG_TABLE_SEARCHES,
    WayOfSearching,
    best,
)


@dataclass(frozen=True)
class CutFields(Kind):
    """The last `len(parts)` fields of a `Cut`. All but the gain may be None."""

    parts: tuple[str, ...]

    def read(self, value: Any) -> tuple[Any, ...]:
        wanted = f"Servono {len(self.parts)} valori, `({', '.join(self.parts)})`"
        if not isinstance(value, list) or len(value) != len(self.parts):
            raise WrongKind(f"{wanted}, e invece arriva {describe(value)}.")
        if not all(part is None or is_number(part) for part in value):
            raise WrongKind(f"{wanted}: ciascuno è un solo numero, oppure `None`.")
        return tuple(None if part is None else Number().read(part) for part in value)

    def same(self, got: Sequence[Any], expected: Sequence[Any]) -> bool:
        return all(map(close, got[::-1], expected[::-1]))

    def show(self, value: Sequence[Any]) -> str:
        return f"({', '.join('None' if part is None else f'{part:z.7g}' for part in value)})"


def as_table(X: Array) -> Array:
    return X.reshape(len(X), -1)


def search_steps(X: Array, y: Array, least: int) -> Steps:
    columns = [all_cuts(as_table(x), y, least) for x in as_table(X).T]
    if X.ndim == 1:
        yield "le soglie candidate, a metà strada fra valori distinti vicini", cuts.midpoints(X)
        yield (
            "le soglie che lasciano abbastanza esempi in tutti e due i figli",
            np.array([cut.threshold for cut in columns[0]]),
        )
        yield (
            "il guadagno di Gini di ogni soglia ammessa",
            np.array([cut.gain for cut in columns[0]]),
        )
    else:
        yield (
            "per ogni colonna, il guadagno più alto fra tutte le sue soglie candidate ammesse",
            [cuts.winners(c)[0].gain for c in columns],
        )


def gains_nothing(X: Array, y: Array, least: int) -> bool:
    found = best(as_table(X), y, least)[0]
    return found != NO_CUT and found.gain == 0


def has_only_small_children(X: Array, y: Array, least: int) -> bool:
    return any(np.ptp(x) and not all_cuts(as_table(x), y, least) for x in as_table(X).T)


def cuts_at_zero(X: Array, y: Array, least: int) -> bool:
    return any(cut.threshold == 0 for cut in best(as_table(X), y, least))


ZERO_IDEA = (
    "La funzione sbaglia quando la soglia migliore è 0, che in un `if` conta come falso al pari "
    "di `None`."
)
BLIND_SPOTS = [
    BlindSpot(
        "constant-column",
        thresholds.CONSTANT_IDEA,
        lambda X, *_: not np.ptp(X, axis=0).all(),
    ),
    BlindSpot(
        "nothing-allowed",
        "La funzione sbaglia quando una colonna non ha soglie ammesse, perché "
        "ogni taglio lascerebbe un figlio troppo piccolo. Rileggi nel testo che cosa deve "
        "succedere.",
        has_only_small_children,
    ),
    BlindSpot(
        "zero-gain-refused",
        "Qui ci sono soglie ammesse, ma guadagnano tutte zero. Una va restituita lo stesso, come "
        "serve nello XOR: guadagnare zero è diverso da non poter dividere.",
        gains_nothing,
    ),
    BlindSpot(
        "pure-node",
        "Anche in un nodo puro va restituita una soglia ammessa, se c'è, con guadagno zero. "
        "Decidere se fermarsi non è compito della ricerca.",
        lambda X, y, least: len(set(y)) == 1 and gains_nothing(X, y, least),
    ),
    BlindSpot("zero-is-a-threshold", ZERO_IDEA, cuts_at_zero),
]
SYMPTOMS = [
    Symptom(
        "gave-up",
        "La funzione risponde che non ci sono soglie ammesse, ma almeno una c'è. Va ammessa ogni "
        "candidata che lascia almeno `min_foglia` esempi in ciascun figlio.",
        lambda got, X, y, least: got[-2] is None and bool(all_cuts(as_table(X), y, least)),
    ),
    Symptom(
        "wrong-feature",
        "Soglia e guadagno sono giusti, la feature no: serve l'indice che la colonna vincente ha "
        "in `X`, contando da 0 tutte le colonne, anche quelle che non si possono dividere.",
        lambda got, X, y, least: any(
            close(got[-2], cut.threshold) and close(got[-1], cut.gain)
            for cut in best(as_table(X), y, least)
        ),
    ),
]


def search_question(
    name: str,
    parameters: tuple[str, ...],
    kind: CutFields,
    examples: Sequence[Case],
    draw: Callable[[np.random.Generator], Iterator[Case]],
    wrong: Sequence[tuple[str, str, WayOfSearching]],
) -> FunctionQuestion:
    """Each wrong search is also a symptom, so that it is known however its ties are broken."""

    def first(search: WayOfSearching, X: Array, y: Array, least: int) -> tuple[Any, ...]:
        return search(as_table(X), y, least)[0][-len(kind.parts) :]

    def allows(search: WayOfSearching, got: Sequence[Any], X: Array, y: Array, least: int) -> bool:
        return any(kind.same(got, cut) for cut in search(as_table(X), y, least))

    def misordered(got: Sequence[Any], *case: Any) -> bool:
        return any(allows(best, order, *case) for order in permutations(got))

    def only_gain_wrong(got: Sequence[Any], X: Array, y: Array, least: int) -> bool:
        return any(kind.same(got[:-1], cut[:-1]) for cut in best(as_table(X), y, least))

    order_idea = (
        f"I valori sono scambiati di posto: l'ordine deve essere `({', '.join(kind.parts)})`."
    )
    gain_idea = (
        "La divisione è giusta, il guadagno accanto no: deve essere esattamente il suo, "
        "oppure 0 se non si può dividere."
    )
    return FunctionQuestion(
        name,
        parameters=parameters,
        returns=kind,
        solve=partial(first, best),
        steps=search_steps,
        examples=examples,
        draw=draw,
        mistakes=[Mistake(id, idea, partial(first, search)) for id, idea, search in wrong],
        blind_spots=BLIND_SPOTS,
        symptoms=[
            Symptom("order", order_idea, misordered),
            Symptom("zero-is-a-threshold", ZERO_IDEA, lambda _, *case: cuts_at_zero(*case)),
            *(
                Symptom(id, idea, partial(allows, search), is_a_method=True)
                for id, idea, search in wrong
            ),
            Symptom("wrong-gain", gain_idea, only_gain_wrong),
            *SYMPTOMS,
        ],
        accepts=partial(allows, best),
    )


def case(values: Sequence[Any], labels: str, least: int = 1) -> Case:
    return cuts.labelled(values, labels, least)


SMALL_COLUMNS = [
    case([5], "A"),
    case([2, 2], "AB"),
    case([2, 1], "AB"),
    case([1, -1], "AB"),
    case([-1, 1, 2], "ABB"),
    case([-2, -1, 1], "AAB"),
    case([1, 2], "AA"),
    case([1, 2], "AB", 2),
    case([3, 1, 2], "ABB"),
    case([1, 3, 2], "ABB"),
    case([2, 1, 1], "BAA"),
    case([1, 2, 1, 2], "AABB"),
    case([1, 2, 1, 2], "ABBA", 2),
    case([1, 2, 3, 4], "ABBB", 2),
    case([1, 2, 3, 4], "AAAB", 2),
    case([1, 1, 1, 2], "AAAB", 2),
    case([1, 2, 2, 2, 3], "AAABB"),
]
SMALL_TABLES = [
    case([[1, 5], [1, 5]], "AB"),
    case([[1, 5], [1, 6]], "AB"),
    case([[5, 1], [6, 1]], "AB"),
    case([[1, 5], [1, 6]], "AA"),
    case([[1, 1], [3, 2], [2, 3]], "AAB"),
    case([[1, 1], [2, 3], [3, 2]], "AAB"),
    case([[-1, 1], [1, 1], [1, 2]], "ABB"),
    case([[1, -1], [1, 1], [2, 1]], "ABB"),
    case([[0, 0], [0, 1], [1, 0], [1, 1]], "ABBA"),
    case([[7, 0, 7], [7, 1, 7], [7, 0, 7], [7, 1, 7]], "AABB"),
]


def draw_columns(rng: np.random.Generator) -> Iterator[Case]:
    yield from SMALL_COLUMNS
    for rows, least in [(5, 1), (6, 1), (7, 2), (8, 3), (9, 1), (12, 4), (15, 2), (20, 1), (60, 9)]:
        X, y = cuts.draw_table(rng, rows, 1)
        yield X[:, 0], y, least


def draw_tables(rng: np.random.Generator) -> Iterator[Case]:
    yield from ((as_table(x), y, least) for x, y, least in SMALL_COLUMNS)
    yield from SMALL_TABLES
    for rows, columns, least in [
        (4, 7, 1),
        (6, 2, 1),
        (7, 3, 2),
        (9, 4, 3),
        (12, 2, 1),
        (30, 3, 6),
    ]:
        yield *cuts.draw_table(rng, rows, columns), least


BEST_THRESHOLD = search_question(
    "migliore_soglia",
    ("x", "y", "min_foglia"),
    CutFields(("soglia", "guadagno")),
    [case([8, 1, 6, 3, 4], "BABBB", least) for least in (1, 2, 3)],
    draw_columns,
    WRONG_SEARCHES,
)
BEST_SPLIT = search_question(
    "migliore_divisione",
    ("X", "y", "min_foglia"),
    CutFields(("feature", "soglia", "guadagno")),
    [case([[1, 40], [2, 10], [3, 30], [4, 20]], "ABAB", least) for least in (1, 3)]
    + [case([[9, 1], [9, 2], [9, 1], [9, 2]], "AABB")],
    draw_tables,
    [FIRST_COLUMN_FORGOTTEN, *WRONG_SEARCHES, *WRONG_TABLE_SEARCHES],
)
