"""Figures and controls, in Italian. Each module serves one topic, and notebooks import it.

Those here serve several lessons; one made for a single lesson is in `lessons/`, under its name.
They are built on `drawing`, which lays out trees and their regions, and on `common`.
"""

from pathlib import Path

# A lesson's name cannot be a package's, and an import must not change when a second lesson takes
# up a figure. So each module is `course_lib.display.NAME`, wherever it is filed.
__path__ += map(str, Path(__file__).parent.glob("lessons/*/"))
