"""A guessing game as a tree, with the names of its parts."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch

from course_lib.display.common.classes import tint
from course_lib.display.common.picture import Picture, styled
from course_lib.display.common.style import GREEN, GREY, INK, PALE, RED, panels
from course_lib.italian import listing

Game = str | tuple[str, "Game", "Game"]
"""An answer; or a question, the game after a yes, and the game after a no."""

Point = tuple[float, float]


@dataclass(frozen=True)
class Spot:
    """A node in its place: leaves are one unit apart, and so are levels."""

    text: str
    x: float
    depth: int
    children: tuple["Spot", ...] = ()

    def walk(self) -> Iterator["Spot"]:
        yield self
        for child in self.children:
            yield from child.walk()


@styled
def plot_game(game: Game, *, name_parts: bool = False) -> Picture:
    """The game from the top down. `name_parts` labels one part of each kind, and the depths."""
    root = _place(game, 0, count())
    spots = list(root.walk())
    leaves = [spot for spot in spots if not spot.children]
    depth = max(leaf.depth for leaf in leaves)
    figure, (ax,) = panels(size=(2.2 + 1.2 * len(leaves), 0.9 + 0.95 * depth))
    for spot in spots:
        _draw(ax, spot)
    ax.set(xlim=(-0.7, len(leaves) + 0.5), ylim=(depth + 0.45, -0.45))
    ax.axis("off")
    alt = f"Un albero con {len(leaves)} foglie e profondità {depth}."
    if not name_parts:
        return Picture(figure, f"{alt} {_in_words(root)}.")
    for level in range(depth + 1):
        ax.axhline(level, xmax=0.87, color=PALE, lw=1, zorder=0)
        ax.text(len(leaves) + 0.5, level, f"profondità {level}", ha="right", va="center", c=GREY)
    return Picture(figure, f"{alt} Sono indicati: {listing(_name_parts(ax, root))}.")


def _place(game: Game, depth: int, columns: Iterator[int]) -> Spot:
    if isinstance(game, str):
        return Spot(game, next(columns), depth)
    yes, no = (_place(branch, depth + 1, columns) for branch in game[1:])
    return Spot(game[0], (yes.x + no.x) / 2, depth, (yes, no))


def _draw(ax: Axes, spot: Spot) -> None:
    fill, edge = ("white", INK) if spot.children else (tint(GREEN, 0.25), GREEN)
    box = {"boxstyle": "round,pad=0.5", "fc": fill, "ec": edge}
    ax.text(spot.x, spot.depth, spot.text, ha="center", va="center", bbox=box)
    for child, answer in zip(spot.children, ("sì", "no"), strict=False):
        ax.plot([spot.x, child.x], [spot.depth, child.depth], color=GREY, lw=1.3)
        gap = {"boxstyle": "round,pad=0.15", "fc": "white", "ec": "none"}
        ax.text(*_along(spot, child, 0.5), answer, ha="center", va="center", bbox=gap)


def _along(parent: Spot, child: Spot, share: float) -> Point:
    return parent.x + share * (child.x - parent.x), parent.depth + share


def _name_parts(ax: Axes, root: Spot) -> list[str]:
    """Point at the parts along the left edge, frame the right subtree, and say which they are."""

    def point_at(name: str, target: Point, start: Point) -> None:
        arrow = {"arrowstyle": "->", "color": RED}
        ax.annotate(name, target, start, ha="center", va="center", c=RED, arrowprops=arrow)

    point_at("radice", (root.x + 0.36, -0.03), (root.x + 1.1, -0.25))
    named = [f"la radice «{root.text}»"]
    if not root.children:
        return named
    left, right = root.children
    x, y = _along(root, left, 0.32)
    point_at("ramo", (x, y), (x - 0.55, y - 0.4))
    named.append("un ramo")
    if left.children:
        point_at("nodo interno", (left.x - 0.3, 0.8), (left.x - 0.6, 0.35))
        named.append(f"il nodo interno «{left.text}»")
    leaf = next(spot for spot in left.walk() if not spot.children)
    point_at("foglia", (leaf.x, leaf.depth + 0.2), (leaf.x, leaf.depth + 0.7))
    xs = [spot.x for spot in right.walk()]
    corner, levels = (min(xs) - 0.4, 0.78), max(spot.depth for spot in right.walk()) - 1
    size = max(xs) - min(xs) + 0.85, levels + 0.47
    ax.add_patch(FancyBboxPatch(corner, *size, "round,pad=0.05", fc="none", ec=RED, ls="--"))
    ax.text(corner[0] + size[0], 0.67, "sottoalbero", ha="right", color=RED)
    return [*named, f"la foglia «{leaf.text}»", f"il sottoalbero che parte da «{right.text}»"]


def _in_words(spot: Spot) -> str:
    if not spot.children:
        return spot.text
    yes, no = map(_in_words, spot.children)
    return f"{spot.text} (se sì: {yes}; se no: {no})"
