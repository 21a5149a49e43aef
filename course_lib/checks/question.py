"""What an exercise asks, and the ways of getting it wrong that the judge can name."""

import builtins
import copy
import inspect
import marshal
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from types import FunctionType
from typing import Any

import numpy as np

from course_lib.checks.kinds import Kind, Number

Case = tuple[Any, ...]
"""The arguments of one call."""
Steps = Iterable[tuple[str, Any]]
"""A worked calculation: what each value is, and the value. Later ones build on earlier ones."""


def no_steps(*_: Any) -> Steps:
    return ()


def copy_of(value: Any) -> Any:
    """Like `copy.deepcopy`, and quicker on what cases are made of."""
    if type(value) in (list, tuple):
        return type(value)(map(copy_of, value))
    if type(value) is dict:
        return {key: copy_of(item) for key, item in value.items()}
    if type(value) in (int, float, str):
        return value
    return value.copy() if isinstance(value, np.ndarray) else copy.deepcopy(value)


class Tool:
    """A function handed to the learner's function as an argument.

    In grading it travels as bare code to a process that cannot import its module, so it may use
    only `np` and the builtins.
    """

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.__name__, self.function = name, function

    def __call__(self, *args: Any) -> Any:
        return self.function(*args)

    def __repr__(self) -> str:
        return self.__name__

    def __deepcopy__(self, _memo: object) -> "Tool":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _tool_from_code, (self.__name__, marshal.dumps(self.function.__code__))


def _tool_from_code(name: str, code: bytes) -> Tool:
    return Tool(name, FunctionType(marshal.loads(code), {"np": np, "__builtins__": builtins}))


@dataclass(frozen=True)
class Mistake:
    """A small wrong implementation. A learner whose results equal its results is told `idea`."""

    id: str
    idea: str
    behaves_like: Callable[..., Any]


@dataclass(frozen=True)
class BlindSpot:
    """A kind of input that is easy to forget. It is named when the failures keep to it.

    `covers` takes a case's arguments. `sign`, if given, must also hold of what came back: the
    value, or the text of the exception.
    """

    id: str
    idea: str
    covers: Callable[..., bool]
    sign: Callable[[Any], bool] | None = None


@dataclass(frozen=True)
class Symptom:
    """A mistake known by its results alone. `shows` takes the value, then the arguments.

    An `idea` that names a wrong method, and does not just describe the result, `is_a_method`: then
    the results that are right must fit it too.
    """

    id: str
    idea: str
    shows: Callable[..., bool]
    is_a_method: bool = False


@dataclass(frozen=True, eq=False)
class FunctionQuestion:
    """A function to write.

    `examples` are the calls printed in the statement. `draw` yields cases that cover the whole
    stated domain. `parameters` are those of `solve` unless given.
    Where several results are right, `accepts(value, *arguments)` decides.
    `steps(*arguments)` yields the worked calculation; without it, the variables of `solve` are
    the steps.
    """

    name: str
    parameters: tuple[str, ...] = ()
    returns: Kind = Number()
    _: KW_ONLY
    solve: Callable[..., Any]
    examples: Sequence[Any]
    draw: Callable[[np.random.Generator], Iterable[Any]]
    mistakes: Sequence[Mistake] = ()
    blind_spots: Sequence[BlindSpot] = ()
    symptoms: Sequence[Symptom] = ()
    accepts: Callable[..., bool] | None = None
    steps: Callable[..., Steps] | None = None

    def __post_init__(self) -> None:
        parameters = tuple(self.parameters or inspect.signature(self.solve).parameters)
        object.__setattr__(self, "parameters", parameters)
        object.__setattr__(self, "examples", list(map(self._as_case, self.examples)))

    def cases(self, seed: int) -> list[Case]:
        """The examples, then the drawn cases."""
        rng = np.random.default_rng([seed, zlib.crc32(self.name.encode())])
        return [*self.examples, *map(self._as_case, self.draw(rng))]

    def _as_case(self, given: Any) -> Case:
        """A lone argument needs no tuple around it."""
        case = given if isinstance(given, tuple) else (given,)
        if len(case) != len(self.parameters):
            raise ValueError(
                f"ogni caso di «{self.name}» dev'essere una tupla con un valore per ciascun "
                f"parametro: {', '.join(self.parameters)}"
            )
        return case


@dataclass(frozen=True)
class Slip:
    """A wrong value that a known misconception leads to."""

    id: str
    idea: str
    value: Any


@dataclass(frozen=True, eq=False)
class ValueQuestion:
    """A variable to fill in: a hand calculation or a decision. `nudge` meets any other answer."""

    name: str
    returns: Kind
    right: Any
    nudge: str = "Non torna. Rileggi la domanda e ricontrolla i passaggi, uno alla volta."
    slips: Sequence[Slip] = ()


Question = FunctionQuestion | ValueQuestion
