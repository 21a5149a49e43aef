"""An exception of the learner's code: on which of their lines it arose, and what it means."""

import builtins
import difflib
import re
from dataclasses import replace
from types import FrameType
from typing import Any

from course_lib.checks.learner.messages import TYPES, meaning_of
from course_lib.checks.learner.places import last_function_of, last_step_in, place_of_step
from course_lib.checks.plain import is_empty
from course_lib.checks.record import Call
from course_lib.italian import listing

LONGEST_ERROR = 300
STOPS_HERE = "L'esecuzione si ferma qui."


def failure_of(error: BaseException, own_file: str, explained: bool = True) -> Call:
    text = f"{type(error).__name__}: {error}"[:LONGEST_ERROR]
    if not (step := last_step_in(own_file, error)):
        return Call(error=text, meaning=meaning_of(text, ""))
    place, frame = place_of_step(step), step.tb_frame
    place = place and replace(place, note=STOPS_HERE)
    if not explained:
        return Call(error=text, place=place)
    code = place.text[place.start : place.end] if place else ""
    if place and place.text[: place.start].endswith("not "):  # Python 3.12 leaves it out
        code = f"not {code}"
    is_here = step.tb_next is None
    if isinstance(error, NotImplementedError) and not error.args:
        stub = last_function_of(frame.f_globals, error)
        meaning = "È rimasto un `raise NotImplementedError`" + f" in `{stub}`" * stub.isidentifier()
        return Call(error=text, place=place, meaning=f"{meaning}.")
    if shadow := is_here and _shadowing(text, code, frame):
        return Call(error=text, place=place, meaning=shadow, is_shadowed=True)
    meaning = (is_here and _unknown_name(text, frame)) or meaning_of(text, code)
    callee = step.tb_next and step.tb_next.tb_frame
    if callee and callee.f_globals is frame.f_globals and not isinstance(error, RecursionError):
        meaning = f"{_passed_on_to(callee)} {meaning}"
    elif "NoneType" in text:
        nones = [
            n for n in dict.fromkeys(re.findall(r"\w+", code)) if frame.f_locals.get(n, 0) is None
        ]
        meaning += "".join(f" `{name}` vale `None`." for name in nones[:1])
    return Call(error=text, place=place, meaning=meaning.strip())


def _shadowing(error: str, code: str, frame: FrameType) -> str:
    """Where a variable has taken the name of a function."""
    called = re.match(r"(\w+)\s*\(", code) if "is not callable" in error else None
    unset = re.match(r"(?:Name|UnboundLocal)Error: cannot access .*?'(\w+)'", error)
    if not (found := called or unset):
        return ""
    name = found[1]
    is_function = hasattr(builtins, name) or callable(frame.f_globals.get(name))
    if is_function and (unset or name in frame.f_locals) and frame.f_locals is not frame.f_globals:
        return (
            f"La tua variabile `{name}` nasconde la funzione che ha lo stesso nome: chiamala in "
            "un altro modo."
        )
    if not called or name not in frame.f_globals or name in frame.f_code.co_varnames:
        return ""
    value = frame.f_globals[name]
    found_as = f"`{name}` è usato come una funzione, ma nel notebook è {describe(value)}"
    if hasattr(builtins, name):
        return (
            f"{found_as}: una cella ha dato quel nome a una variabile, che nasconde la funzione di "
            f"Python. Rinomina la variabile, poi esegui `del {name}`."
        )
    return (
        f"{found_as}. Se era una funzione, una cella ha dato il suo nome a una variabile: "
        "rinominala, ed esegui di nuovo la cella che definisce la funzione."
    )


def _unknown_name(error: str, frame: FrameType) -> str:
    if not (unknown := re.match(r"(?:Name|UnboundLocal)Error: .*?'(\w+)'", error)):
        return ""
    name = unknown[1]
    if "cannot access" in error:
        return f"`{name}` viene letto prima di aver ricevuto un valore dentro la funzione."
    if frame.f_locals is frame.f_globals:
        return f"Il nome `{name}` non esiste. Se è un testo, va scritto fra virgolette."
    names = [*frame.f_locals, *frame.f_globals, *dir(builtins)]
    alike = [other for other in names if other.casefold() == name.casefold()]
    if alike := alike or difflib.get_close_matches(name, names, n=1, cutoff=0.8):
        return f"Il nome `{name}` non esiste: gli somiglia `{alike[0]}`."
    return (
        f"Il nome `{name}` non esiste: non è un parametro, non ha ricevuto un valore e non è stato "
        "importato."
    )


def _passed_on_to(callee: FrameType) -> str:
    code = callee.f_code
    received = {name: callee.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]}
    odd = [f"`{name}` uguale a `None`" for name, value in received.items() if value is None]
    odd += [f"un `{name}` vuoto" for name, value in received.items() if is_empty(value)]
    return (
        f"L'errore compare dentro `{code.co_name}`{f', che riceve {listing(odd)}' if odd else ''}."
    )


def describe(value: Any) -> str:
    names = (TYPES.get(kind.__name__) for kind in type(value).__mro__)
    return next(filter(None, names), f"un oggetto di tipo `{type(value).__name__}`")
