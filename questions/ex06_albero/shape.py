"""The dictionaries that stand for a tree, as an answer to be read, compared and shown."""

from typing import Any

from course_lib.checks.kinds import Kind, Number, WrongKind, describe, is_number
from course_lib.italian import listing

from ..shared.cuts import close
from ..shared.nested import SIDES, Tree, fork, leaf

FORK_KEYS = ("feature", "soglia", *SIDES)
MOST_LINES = 24


def is_leaf(tree: Tree) -> bool:
    return "classe" in tree


TEXT_IDEA = (
    "Le etichette intere diventano stringhe, e `'0'` non è `0`: restituiscile così come sono."
)


class Label(Kind):
    def read(self, value: Any) -> Any:
        if not (is_number(value) or isinstance(value, str)):
            raise WrongKind(f"Serve una sola etichetta, e invece arriva {describe(value)}.")
        return value


class NestedTree(Kind):
    """Keys beyond the required ones are dropped."""

    def read(self, value: Any, place: str = "albero") -> Tree:
        if not isinstance(value, dict):
            hint = " Forse manca un `return`." if value is None else ""
            raise WrongKind(f"`{place}` deve essere un dizionario, ma è {describe(value)}.{hint}")
        if not any(key in value for key in FORK_KEYS):
            if not (is_number(label := value.get("classe")) or isinstance(label, str)):
                raise WrongKind(f'La foglia `{place}` deve avere una sola etichetta in `"classe"`.')
            return leaf(label)
        if is_leaf(value):
            raise WrongKind(
                f'`{place}` ha sia `"classe"` sia le chiavi di un nodo interno. Chi percorre '
                'l\'albero riconosce le foglie proprio da `"classe"`, e si fermerebbe lì.'
            )
        if missing := [f'`"{key}"`' for key in FORK_KEYS if key not in value]:
            raise WrongKind(f"Nel nodo interno `{place}` non trovo {listing(missing)}.")
        if type(value["feature"]) is not int or not is_number(value["soglia"]):
            raise WrongKind(
                f'In `{place}`, `"feature"` deve essere un indice di colonna e `"soglia"` un '
                "numero. Un nodo che non si può dividere è una foglia."
            )
        left, right = (self.read(value[side], f'{place}["{side}"]') for side in SIDES)
        return fork(value["feature"], Number().read(value["soglia"]), left, right)

    def same(self, got: Tree, expected: Tree) -> bool:
        if is_leaf(got) or is_leaf(expected):
            return got == expected
        return (
            got["feature"] == expected["feature"]
            and close(got["soglia"], expected["soglia"])
            and all(self.same(got[side], expected[side]) for side in SIDES)
        )

    def show(self, value: Tree) -> str:
        lines = _outline(value)
        return "\n".join(lines if len(lines) <= MOST_LINES else [*lines[:MOST_LINES], "..."])


def _outline(tree: Tree) -> list[str]:
    if is_leaf(tree):
        return [f"classe {tree['classe']!r}"]
    lines = [f"feature {tree['feature']} <= {tree['soglia']:.7g}"]
    for side in SIDES:
        top, *below = _outline(tree[side])
        lines += [f"  {side}: {top}", *(f"  {line}" for line in below)]
    return lines
