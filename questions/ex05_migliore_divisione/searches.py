"""The right search for a split, and the wrong ones."""

from collections.abc import Callable, Sequence

import numpy as np

from ..shared import cuts, nodes
from ..shared.cuts import NO_CUT, Cut, all_cuts, winners
from ..shared.nodes import Array
from . import thresholds

WayOfSearching = Callable[[Array, Array, int], Sequence[Cut]]
"""A way of searching, right or wrong: it gives every answer that its ties allow."""


def best(X: Array, y: Array, least: int) -> list[Cut]:
    return winners(all_cuts(X, y, least))


def among(candidates: Callable[[Array], Array]) -> WayOfSearching:
    return lambda X, y, least: winners(all_cuts(X, y, least, candidates))


def worst(X: Array, y: Array, least: int) -> list[Cut]:
    negated = [cut._replace(gain=-cut.gain) for cut in all_cuts(X, y, least)]
    return [cut._replace(gain=-cut.gain) for cut in winners(negated)]


def with_remaining_impurity(X: Array, y: Array, least: int) -> list[Cut]:
    found = best(X, y, least)
    return found if found == [NO_CUT] else [c._replace(gain=nodes.gini(y) - c.gain) for c in found]


def where_sizes(allowed: Callable[[int, int, int], bool]) -> WayOfSearching:
    def search(X: Array, y: Array, least: int) -> list[Cut]:
        lefts = ((c, int(np.sum(X[:, c.feature] <= c.threshold))) for c in all_cuts(X, y))
        return winners([cut for cut, left in lefts if allowed(left, len(y) - left, least)])

    return search


def checking_after(X: Array, y: Array, least: int) -> list[Cut]:
    """The best cut of all, given up if it turns out to leave a child too small."""
    allowed = all_cuts(X, y, least)
    return [cut if cut in allowed else NO_CUT for cut in best(X, y, 1)]


def checking_each_column_after(X: Array, y: Array, least: int) -> list[Cut]:
    """A column whose best cuts tie may be given up or not, so several gains can win."""
    offers = [checking_after(X[:, [k]], y, least) for k in range(X.shape[1])]
    found = [c._replace(feature=k) for k, offer in enumerate(offers) for c in offer if c != NO_CUT]
    certain = [offer[0].gain for offer in offers if NO_CUT not in offer]
    able_to_win = [cut for cut in found if cut.gain >= max(certain, default=0) - 1e-9]
    return sorted(able_to_win, key=lambda cut: -cut.gain) + ([] if certain else [NO_CUT])


def in_columns(chosen: slice) -> WayOfSearching:
    return lambda X, y, least: winners(
        [cut for cut in all_cuts(X, y, least) if cut.feature in range(X.shape[1])[chosen]]
    )


def worst_column(X: Array, y: Array, least: int) -> list[Cut]:
    found = [c for k in range(X.shape[1]) for c in in_columns(slice(k, k + 1))(X, y, least)]
    found = [cut for cut in found if cut != NO_CUT] or [NO_CUT]
    return [cut for cut in found if cut.gain <= min(other.gain for other in found) + 1e-9]


def forgetting_first_column(X: Array, y: Array, least: int) -> list[Cut]:
    found = all_cuts(X, y, least)
    return winners([cut for cut in found if cut.feature] or found)


FIRST_COLUMN_FORGOTTEN = (
    "zero-is-an-index",
    "La prima colonna viene scalzata anche da chi guadagna meno. Deve gareggiare come le altre, "
    "anche se in un `if` l'indice 0 conta come falso al pari di `None`.",
    forgetting_first_column,
)
ONE_SIDE_IDEA = "Il minimo di esempi va rispettato da tutti e due i figli, non da uno solo."
CHECKED_AFTER_IDEA = (
    "Quando la soglia che guadagna di più lascia un figlio troppo piccolo, la funzione non ne "
    "cerca un'altra. Prima vanno escluse le soglie che non rispettano `min_foglia`, poi va scelta "
    "la migliore fra quelle rimaste."
)
COLUMNS_KEPT = [
    ("Il risultato è quello della prima colonna, anche quando un'altra guadagna di più.", slice(1)),
    (
        "Il risultato è quello dell'ultima colonna, anche quando un'altra guadagna di più.",
        slice(-1, None),
    ),
    ("La prima colonna non vince mai, nemmeno quando guadagna più delle altre.", slice(1, None)),
    ("L'ultima colonna non vince mai, nemmeno quando guadagna più delle altre.", slice(-1)),
]

WRONG_SEARCHES: list[tuple[str, str, WayOfSearching]] = [
    (
        "minimum-ignored",
        "Vince una soglia che lascia in un figlio meno di `min_foglia` esempi: andava scartata.",
        lambda X, y, _: best(X, y, 1),
    ),
    ("minimum-on-one-side", ONE_SIDE_IDEA, where_sizes(lambda left, _, least: left >= least)),
    ("minimum-on-one-side", ONE_SIDE_IDEA, where_sizes(lambda _, right, least: right >= least)),
    ("minimum-on-one-side", ONE_SIDE_IDEA, where_sizes(lambda a, b, least: max(a, b) >= least)),
    (
        "minimum-exclusive",
        "Stai scartando anche le soglie che lasciano in un figlio esattamente `min_foglia` "
        "esempi, che invece bastano.",
        lambda X, y, least: best(X, y, least + 1),
    ),
    ("minimum-checked-after", CHECKED_AFTER_IDEA, checking_after),
    (
        "worst-kept",
        "Stai tenendo la divisione che guadagna meno: deve vincere il guadagno più alto.",
        worst,
    ),
    (
        "last-kept",
        "Stai restituendo l'ultima divisione ammessa, qualunque sia il suo guadagno. Deve vincere "
        "quella che guadagna di più.",
        lambda X, y, least: all_cuts(X, y, least)[-1:] or [NO_CUT],
    ),
    (
        "first-kept",
        "Stai restituendo la prima divisione ammessa, qualunque sia il suo guadagno. Deve vincere "
        "quella che guadagna di più.",
        lambda X, y, least: all_cuts(X, y, least)[:1] or [NO_CUT],
    ),
    (
        "impurity-for-gain",
        "La divisione è giusta, ma accanto c'è l'impurità che resta nei figli. Serve il guadagno.",
        with_remaining_impurity,
    ),
    ("observed-values", thresholds.OBSERVED_IDEA, among(np.unique)),
    ("cut-between-equals", thresholds.EQUAL_VALUES_IDEA, among(thresholds.with_repeats)),
    ("assumed-sorted", thresholds.UNSORTED_IDEA, among(cuts.between_neighbours)),
    (
        "labels-left-behind",
        "Le etichette vengono divise per posizione, le prime a sinistra e le altre a destra. "
        "Ognuna deve seguire il suo esempio, anche se i valori vengono ordinati.",
        lambda X, y, least: best(np.sort(X, axis=0), y, least),
    ),
]
WRONG_TABLE_SEARCHES: list[tuple[str, str, WayOfSearching]] = [
    *(
        ("columns-missed", f"{idea} Vanno confrontati i guadagni di tutte.", in_columns(chosen))
        for idea, chosen in COLUMNS_KEPT
    ),
    ("minimum-checked-after", CHECKED_AFTER_IDEA, checking_each_column_after),
    (
        "worst-kept",
        "Fra le colonne stai tenendo quella che guadagna meno: deve vincere il guadagno più alto.",
        worst_column,
    ),
]
