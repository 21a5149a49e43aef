"""Click's own phrases in Italian: it looks them up with gettext, which finds them in click.mo."""

import gettext
import os
from pathlib import Path

CATALOGUES = Path(__file__).with_name("locale")


def translate_click() -> None:
    os.environ["LANGUAGE"] = "it"  # gettext takes the language from nowhere else
    gettext.bindtextdomain("click", CATALOGUES)
    gettext.textdomain("click")
