"""Keeping the most recent rows for the test."""

from functools import partial
from typing import Any

import pandas as pd
from sklearn.model_selection import train_test_split

from course_lib.checks.kinds import Kind, WrongKind, describe
from course_lib.checks.plain import PlainTable, freeze, thaw
from course_lib.checks.question import (
    FunctionQuestion,
    Mistake,
    Symptom,
    no_steps,
)

from . import tables

Halves = tuple[PlainTable, PlainTable]


class TrainAndTest(Kind):
    """Two tables. The order of the rows and of the columns within each is free."""

    def read(self, value: Any) -> Halves:
        if not isinstance(value, list) or [type(part) for part in value] != [
            PlainTable,
            PlainTable,
        ]:
            raise WrongKind(
                f"Servono due tabelle, train e test, e invece arriva {describe(value)}."
            )
        return value[0], value[1]

    def same(self, got: Halves, expected: Halves) -> bool:
        return list(map(rows_of, got)) == list(map(rows_of, expected))

    def show(self, value: Halves) -> str:
        def ids(table: PlainTable) -> str:
            if "id" not in table.columns:
                return f"{len(table.rows)} righe senza la colonna id"
            column = table.columns.index("id")
            return f"le righe con id {Kind().show([row[column] for row in table.rows])}"

        return f"train: {ids(value[0])}\ntest:  {ids(value[1])}"


def rows_of(table: PlainTable) -> list[str]:
    rows = (zip(table.columns, row, strict=True) for row in table.rows)
    return sorted(str(sorted(map(repr, cells))) for cells in rows)


def last_rows_apart(table: pd.DataFrame, how_many: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    return table.iloc[:-how_many], table.iloc[-how_many:]


def split_by_time(table: pd.DataFrame, time: str, n_test: int) -> tuple[pd.DataFrame, ...]:
    return last_rows_apart(table.sort_values(time), n_test)


def split_at_random(seed: int, table: pd.DataFrame, _time: str, n_test: int) -> Any:
    return train_test_split(table, test_size=n_test, random_state=seed)


AT_RANDOM = (
    "Le righe del test sono estratte a caso, come fa `train_test_split`: così il modello impara "
    "anche dal futuro. Nel test devono andare le più recenti."
)

SPLITTER = FunctionQuestion(
    "dividi_per_tempo",
    parameters=("tabella", "colonna_tempo", "n_test"),
    returns=TrainAndTest(),
    solve=split_by_time,
    steps=no_steps,
    examples=tables.TIMED_EXAMPLES,
    draw=tables.draw_timed_tables,
    mistakes=[
        *(Mistake("shuffled", AT_RANDOM, partial(split_at_random, seed)) for seed in (0, 42)),
        Mistake(
            "not-sorted",
            "Stai mettendo nel test le ultime righe della tabella, che non sono per forza le più "
            "recenti: l'ordine del tempo è scritto nella colonna `colonna_tempo`.",
            lambda table, _, n_test: last_rows_apart(table, n_test),
        ),
        Mistake(
            "past-in-test",
            "Nel test finiscono le righe più vecchie: così il modello impara dal futuro e viene "
            "interrogato sul passato.",
            lambda table, time, n: last_rows_apart(table.sort_values(time, ascending=False), n),
        ),
        Mistake(
            "halves-swapped",
            "Le due parti sono giuste, ma l'ordine no: va restituito prima il train, poi il test.",
            lambda *case: split_by_time(*case)[::-1],
        ),
    ],
    symptoms=[
        Symptom(
            "columns-changed",
            "Le due parti devono avere le stesse colonne della tabella di partenza.",
            lambda got, table, *_: any(set(map(str, t.columns)) != set(table) for t in got),
        ),
        Symptom(
            "overlap",
            "Alcune righe stanno sia nel train sia nel test. Su quelle il modello verrebbe "
            "interrogato dopo aver visto la risposta.",
            lambda got, *_: not set(rows_of(got[0])).isdisjoint(rows_of(got[1])),
        ),
        Symptom(
            "rows-lost",
            "Qualche riga non finisce né nel train né nel test. Ognuna deve stare in una delle "
            "due parti.",
            lambda got, table, *_: sum(len(half.rows) for half in got) < len(table),
        ),
        Symptom(
            "wrong-test-size",
            "Il test deve contenere esattamente `n_test` righe.",
            lambda got, _table, _time, n_test: len(got[1].rows) != n_test,
        ),
        Symptom(
            "shuffled",
            "Nel train ci sono righe più recenti di alcune del test, e così il modello vede il "
            "futuro. Nel test devono andare le `n_test` righe più recenti secondo `colonna_tempo`.",
            lambda got, table, *_: (
                sorted(rows_of(got[0]) + rows_of(got[1])) == rows_of(thaw(freeze(table)))
            ),
        ),
    ],
)
