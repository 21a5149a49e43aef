"""A drawing laid out in points, which shrinks as a whole, text included, to fit its axes.

Matplotlib's own text keeps its size when axes shrink, and then overlaps. Axes shrink late: under
constrained layout, only when the figure is saved.
"""

from typing import Any, Literal

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.markers import MarkerStyle
from matplotlib.patches import BoxStyle, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from course_lib.display.drawing.lettering import Font

POINTS_PER_INCH = 72


class Sketch(Artist):
    """x runs rightwards and y downwards from `origin`, which starts at the top left corner."""

    def __init__(self, ax: Axes, width: float, height: float, largest_scale: float) -> None:
        super().__init__()
        self.largest_scale = largest_scale
        self.ax, self.width, self.height = ax, width, height
        self.origin = (0.0, 0.0)
        self.to_pixels = Affine2D()
        self.shapes: list[tuple[PathPatch, float]] = []
        self.texts: list[tuple[Text, float]] = []
        self.set_in_layout(False)
        ax.set_axis_off()
        ax.add_artist(self)

    def write(
        self, x: float, top: float, text: str, font: Font, align: Literal["left", "center"]
    ) -> None:
        """One line of text, which takes `font.line_height` from `top` down."""
        artist = Text(
            x,
            top + font.size,
            text,
            color=font.colour,
            fontproperties=font.properties(),
            horizontalalignment=align,
            verticalalignment="baseline",
            parse_math=False,
        )
        self._attach(artist)
        self.texts.append((artist, font.size))

    def shape(
        self,
        path: Path,
        fill: Any = "none",
        edge: Any = "none",
        line: float = 0,
        dashed: bool = False,
    ) -> None:
        style: Any = (0, (3, 2)) if dashed else "-"
        patch = PathPatch(
            path, facecolor=fill, edgecolor=edge, linestyle=style, linewidth=line or 1
        )
        self._attach(patch)
        self.shapes.append((patch, line or 1))

    def _attach(self, artist: Artist) -> None:
        artist.set_figure(self.ax.figure)
        artist.set_transform(Affine2D().translate(*self.origin) + self.to_pixels)

    def get_children(self) -> list[Artist]:
        return [artist for artist, _ in (*self.shapes, *self.texts)]

    def draw(self, renderer: RendererBase) -> None:
        room, point = self.ax.bbox, self.ax.figure.dpi / POINTS_PER_INCH
        fit = min(room.width / self.width, room.height / self.height) / point
        scale = min(fit, self.largest_scale)
        left = room.x0 + (room.width - self.width * scale * point) / 2
        self.to_pixels.clear().scale(scale * point, -scale * point).translate(left, room.y1)
        for patch, line in self.shapes:
            patch.set_linewidth(line * scale)
            patch.draw(renderer)
        for text, size in self.texts:
            text.set_fontsize(size * scale)
            text.draw(renderer)


def box(left: float, top: float, width: float, height: float, radius: float = 0) -> Path:
    style = BoxStyle.Round(pad=0, rounding_size=radius) if radius else BoxStyle.Square(pad=0)
    return style(left, top, width, height, 1)


def marker(symbol: str, x: float, y: float, size: float) -> Path:
    style = MarkerStyle(symbol)
    size *= {"D": 0.75, "s": 0.9}.get(symbol, 1)
    placed = style.get_transform() + Affine2D().scale(size, -size).translate(x, y)
    return style.get_path().transformed(placed)


def elbow(start: tuple[float, float], turn: float, end: tuple[float, float]) -> Path:
    """Down to the height `turn`, across, and down again, with rounded corners."""
    (x0, y0), (x1, y1) = start, end
    radius = min(5, abs(x1 - x0) / 2, turn - y0, y1 - turn)
    step = radius if x1 > x0 else -radius
    corner = [Path.LINETO, Path.CURVE3, Path.CURVE3]
    first = [(x0, turn - radius), (x0, turn), (x0 + step, turn)]
    second = [(x1 - step, turn), (x1, turn), (x1, turn + radius)]
    return Path([start, *first, *second, end], [Path.MOVETO, *corner, *corner, Path.LINETO])
