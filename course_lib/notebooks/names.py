"""The names that a cell defines."""

import re


def names_defined(code: str) -> set[str]:
    """Found by pattern, since a student's code need not parse."""
    targets = re.findall(r"^(\w[\w, ]{0,200})(?::[^=\n]{1,80})?=(?!=)", code, re.MULTILINE)
    variables = (name.strip() for target in targets for name in target.split(","))
    functions = re.findall(r"^(?:def|class) +(\w+)", code, re.MULTILINE)
    return {*functions, *filter(str.isidentifier, variables)}
