"""Lines that may hold what a student has typed."""

import click


def echo_plainly(line: str) -> None:
    """No control character of theirs can act on the terminal."""
    click.echo("".join(character if character.isprintable() else "?" for character in line))
