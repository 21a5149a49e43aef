import ast
import gettext
from pathlib import Path

import click
from babel.messages.pofile import read_po

from course_lib.cli.italian import CATALOGUES


def entries():
    """Each phrase and its translations, singular first."""
    with (CATALOGUES / "it/LC_MESSAGES/click.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    assert messages
    return [(m.id, m.string) if m.pluralizable else ((m.id,), (m.string,)) for m in messages]


def test_the_compiled_catalogue_follows_its_source():
    compiled = gettext.translation("click", CATALOGUES, ["it"])
    for english, italian in entries():
        if len(english) == 1:
            assert (compiled.gettext(*english),) == italian
        else:
            assert tuple(compiled.ngettext(*english, count) for count in (1, 2)) == italian


def test_click_still_uses_every_phrase():
    trees = (ast.parse(path.read_bytes()) for path in Path(click.__file__).parent.glob("*.py"))
    used = {n.value for tree in trees for n in ast.walk(tree) if isinstance(n, ast.Constant)}
    assert {phrase for english, _ in entries() for phrase in english} - used == set()
