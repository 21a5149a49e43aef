"""A simulated bank, whose applicants resemble the real ones and whose outcomes are drawn afresh.

The real table cannot be the test: every learner has it. Here a real applicant lends a row its
values, blurred, and a risk. No row carries a real outcome, so looking one up is useless.
"""

import zlib
from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from course_lib.datasets.credit_archive import load_credit_archive, reminders

TARGET, LEAK = "esito", "solleciti"
GOOD, BAD = "buono", "cattivo"
COST_OF_DEFAULT = 6
"""Of lending to a bad payer. Refusing a good one costs 1."""

ARCHIVE_ROWS, NEW_ROWS = 6_000, 8_000
MONEY = ("spese", "reddito", "patrimonio", "debiti", "importo", "prezzo")
BLUR = 0.05
EXCHANGE_RATE = 1_000
"""Another currency, so that thresholds learnt from the notebook's table do not carry over."""
LOG_ODDS_SHIFT = -0.9
"""About one loan in seven goes bad. "balanced" weights then match the costs, and a tree that
ignores the costs refuses too few applicants to pass by luck."""

Floats = NDArray[np.float64]


class Applications:
    """Loans still to be decided: the features that a tree may ask about, and each one's risk."""

    def __init__(self, rng: np.random.Generator) -> None:
        table, self.risk = _draw(NEW_ROWS, rng)
        encoded = pd.get_dummies(table.drop(columns=TARGET).assign(**{LEAK: 0}))
        self.features = {str(name): column.to_numpy() for name, column in encoded.items()}

    def cost(self, refused: NDArray[np.bool_]) -> float:
        """The expected cost of an application. Unlike drawn outcomes, it adds no luck to a mark."""
        return float(np.where(refused, 1 - self.risk, COST_OF_DEFAULT * self.risk).mean())


def draw_archive(rng: np.random.Generator) -> pd.DataFrame:
    """Closed loans, with the columns of `load_credit_archive`."""
    table, risk = _draw(ARCHIVE_ROWS, rng)
    is_bad = rng.random(len(risk)) < risk
    outcomes = pd.Categorical.from_codes(is_bad.astype(int), [GOOD, BAD])
    return table.assign(**{LEAK: reminders(is_bad, rng), TARGET: outcomes})


def applications_after(archive: pd.DataFrame) -> Applications:
    """The rows that judge a tree. The archive seeds them, so the check's seed decides both."""
    seed = zlib.crc32(archive["importo"].to_numpy(dtype="<i8").tobytes())
    return Applications(np.random.default_rng(seed))


@cache
def typical_applications() -> Applications:
    """A fixed sample, for describing a tree and naming its fault."""
    return Applications(np.random.default_rng(0))


def _draw(rows: int, rng: np.random.Generator) -> tuple[pd.DataFrame, Floats]:
    applicants, risk = _applicants()
    # Taking the applicants in turn, not with replacement, keeps every sample typical.
    chosen = rng.permutation(np.resize(rng.permutation(len(applicants)), rows))
    table = applicants.iloc[chosen].reset_index(drop=True)
    for name in MONEY:
        amounts = table[name].to_numpy() * EXCHANGE_RATE * rng.lognormal(0, BLUR, rows)
        table[name] = amounts.round().astype(table[name].dtype)
    return table, risk[chosen]


@cache
def _applicants() -> tuple[pd.DataFrame, Floats]:
    """The real rows, each with a chance of default from a logistic regression."""
    table = load_credit_archive()
    encoded = pd.get_dummies(table.drop(columns=[LEAK, TARGET])).to_numpy(dtype=float)
    X, is_bad = scale(np.log1p(encoded)), table[TARGET] == BAD
    log_odds = LogisticRegression(solver="newton-cholesky").fit(X, is_bad).decision_function(X)
    return table, 1 / (1 + np.exp(-(log_odds + LOG_ODDS_SHIFT)))
