"""Telling an identifier from a measurement."""

from collections.abc import Callable

import pandas as pd
from pandas.api.types import is_float_dtype, is_integer_dtype, is_string_dtype

from course_lib.checks.kinds import Names
from course_lib.checks.question import (
    BlindSpot,
    FunctionQuestion,
    Mistake,
    Symptom,
    no_steps,
)

from . import tables


def is_counter(column: pd.Series) -> bool:
    return bool(column.max() - column.min() + 1 <= 2 * len(column))


def is_identifier(column: pd.Series) -> bool:
    if not column.is_unique:
        return False
    return is_string_dtype(column) or (is_integer_dtype(column) and is_counter(column))


def columns_where(test: Callable[[pd.Series], bool]) -> Callable[[pd.DataFrame], list[str]]:
    return lambda table: [name for name, column in table.items() if test(column)]


identifiers = columns_where(is_identifier)


def wrongly_flags(test: Callable[[pd.Series], bool]) -> Callable[..., bool]:
    return lambda got, table: any(
        name in table and not is_identifier(table[name]) and test(table[name]) for name in got
    )


def misses(test: Callable[[pd.Series], bool]) -> Callable[..., bool]:
    return lambda got, table: any(
        name not in got and test(table[name]) for name in identifiers(table)
    )


def misses_only_unusual_dtypes(got: list[str], table: pd.DataFrame) -> bool:
    missed = {str(table[name].dtype) for name in identifiers(table) if name not in got}
    return bool(missed) and missed <= {"int32", "object"}


def has_id_in_name(column: pd.Series) -> bool:
    return "id" in column.name.lower()


MEASUREMENT = (
    "Stai segnalando una colonna che ha valori tutti diversi, ma non è un identificativo: capita "
    "anche alle misure e alle date. Vanno segnalati solo il testo e gli interi fitti come quelli "
    "di un contatore."
)
BY_NAME = (
    "Stai decidendo dal nome della colonna. `umidita` contiene «id» e `matricola` no: per "
    "riconoscere un identificativo bisogna guardare i valori."
)

DETECTOR = FunctionQuestion(
    "colonne_identificative",
    parameters=("tabella",),
    returns=Names(),
    solve=identifiers,
    steps=no_steps,
    examples=tables.DETECTOR_EXAMPLES,
    draw=tables.draw_mixed_tables,
    mistakes=[
        Mistake("all-distinct-flagged", MEASUREMENT, columns_where(lambda c: c.is_unique)),
        Mistake("judged-by-name", BY_NAME, columns_where(has_id_in_name)),
    ],
    blind_spots=[
        BlindSpot(
            "index-assumed",
            "La funzione dà per scontato che le righe siano numerate 0, 1, 2… In pandas "
            "`colonna[0]` cerca la riga con indice 0, che può mancare: per la posizione c'è "
            "`iloc`.",
            lambda table: 0 not in table.index,
            sign=lambda got: str(got).startswith("KeyError"),
        )
    ],
    symptoms=[
        Symptom(
            "judged-by-name",
            "Le colonne segnalate non sono quelle giuste. Un identificativo si riconosce dai "
            "valori, non dal nome: `umidita` contiene «id» e `matricola` no.",
            lambda got, _: all("id" in name.lower() for name in got),
            is_a_method=True,
        ),
        Symptom(
            "repeats-ignored",
            "Stai segnalando una colonna in cui qualche valore si ripete. Un identificativo deve "
            "essere diverso in ogni riga, senza eccezioni.",
            wrongly_flags(lambda column: not column.is_unique),
        ),
        Symptom("all-distinct-flagged", MEASUREMENT, wrongly_flags(is_float_dtype)),
        Symptom(
            "sparse-integers-flagged",
            "Stai segnalando degli interi tutti diversi ma troppo sparsi per essere un contatore. "
            "L'intervallo che occupano, estremi compresi, non deve superare il doppio del numero "
            "delle righe.",
            wrongly_flags(is_integer_dtype),
        ),
        Symptom("all-distinct-flagged", MEASUREMENT, wrongly_flags(lambda c: c.is_unique)),
        Symptom(
            "one-dtype-only",
            "Ti sfugge un identificativo di tipo `int32` oppure `object`, che puoi riprodurre con "
            "`astype`. Per gli interi e per il testo pandas ha più di un `dtype`: le due funzioni "
            "indicate nell'esercizio li riconoscono tutti.",
            misses_only_unusual_dtypes,
        ),
        Symptom(
            "text-missed",
            "Ti sfugge un identificativo fatto di testo. Una colonna di testo con valori tutti "
            "diversi va sempre segnalata.",
            misses(is_string_dtype),
        ),
        Symptom(
            "counter-missed",
            "Ti sfugge un contatore. Può partire da qualsiasi numero, essere in disordine e avere "
            "dei buchi, fino al limite indicato nel testo, che è compreso.",
            misses(is_integer_dtype),
        ),
        Symptom(
            "wrong-criterion",
            "Le colonne segnalate non sono quelle giuste. Contano i valori e non il nome: devono "
            "essere tutti diversi e, in più, essere testi oppure interi fitti.",
            lambda *_: True,
        ),
    ],
)
