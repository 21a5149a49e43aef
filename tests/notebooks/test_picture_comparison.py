"""conftest.py's comparison, through the nbval that is installed."""

import base64
import io
import re
import shutil

import nbformat
from nbformat import v4
from PIL import Image

from tests.support import ROOT, run

NBVAL_RENAMES_ITS_OUTPUTS = """
from nbval.plugin import IPyNbCell

def runtest(self, original=IPyNbCell.runtest):
    original(self)
    if "renamed" in self.cell.source:
        self.fresh_outputs = vars(self).pop("test_outputs")

IPyNbCell.runtest = runtest
"""


def cell(stored, drawn, comment=""):
    def picture(colour):
        Image.new("RGB", (40, 40), colour).save(png := io.BytesIO(), format="png")
        return {"image/png": base64.b64encode(png.getvalue()).decode()}

    source = f"display({picture(drawn)}, raw=True)  # {comment}"
    output = v4.new_output("display_data", picture(stored))
    return v4.new_code_cell(source, outputs=[output], execution_count=1)


def test_a_changed_picture_fails_and_so_does_a_changed_nbval(tmp_path, monkeypatch):
    cells = [cell("white", "white"), cell("white", "black"), cell("white", "white", "renamed")]
    nbformat.write(v4.new_notebook(cells=cells), tmp_path / "lesson.ipynb")
    shutil.copy(ROOT / "conftest.py", tmp_path)
    (tmp_path / "later_nbval.py").write_text(NBVAL_RENAMES_ITS_OUTPUTS)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    options = "-v", "-p", "later_nbval", "--nbval", "--nbval-current-env", "lesson.ipynb"
    shown = run("pytest", *options, cwd=tmp_path).stdout
    assert re.findall(r"Cell \d (PASSED|FAILED)", shown) == ["PASSED", "FAILED", "FAILED"], shown
    assert "differs from the stored one" in shown and "no attribute 'test_outputs'" in shown
