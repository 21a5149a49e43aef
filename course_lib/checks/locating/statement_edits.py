"""The changes to whole statements that are worth trying: moving, dropping or adding one."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from course_lib.checks.locating.edit import Edit
from course_lib.checks.locating.rewriting import changed, written
from course_lib.checks.locating.scope import Scope
from course_lib.checks.locating.workbench import RECEIVED

Loop = ast.For | ast.While
Jump = ast.Break | ast.Continue | ast.Return
Ordering = ast.Lt | ast.LtE | ast.Gt | ast.GtE
USELESS = {"SEQUENCE": "len(A) == 0", "NUMBER": "A == 0", "NONE": "A is None"}
"""For each sort, the value at which a turn of a loop may have to be skipped."""


class StatementEdits:
    """Those that begin at `node`."""

    def __init__(self, node: ast.stmt, scope: Scope) -> None:
        self._node, self._scope, self._parent = node, scope, scope.parents[node]
        blocks = (block for _, block in ast.iter_fields(self._parent) if isinstance(block, list))
        block = next(block for block in blocks if node in block)
        self._following = block[block.index(node) + 1 :]

    def __iter__(self) -> Iterator[Edit]:
        node = self._node
        if isinstance(node, ast.If):
            yield from self._other_branches(node)
            yield from self._record_updated(node)
            yield from self._winner_kept(node)
        elif not isinstance(node, ast.Pass | ast.FunctionDef | ast.Import | ast.ImportFrom):
            yield self._edit(2.2, "Questa istruzione è di troppo.", [written("pass", node)])
        if isinstance(node, Loop | ast.If):
            yield from self._indented_otherwise(node)
        if isinstance(node, Loop):
            yield from self._other_turns(node)
        if isinstance(self._parent, Loop):
            yield from self._turn_skipped()
        if self._parent is self._scope.definition:
            yield from self._at_either_end()
        yield from self._in_another_order()

    def _edit(self, cost: float, note: str, new: list[Any], at: Any = None, also: int = 0) -> Edit:
        """`new` replaces the node, and `also` so many of the statements after it."""
        old = [self._node, *self._following[:also]]
        return Edit(cost, note, self._parent, old, lambda: new, at)

    def _other_branches(self, node: ast.If) -> Iterator[Edit]:
        test, body, other = node.test, node.body, node.orelse
        note = "Questo caso non va trattato a parte, o non così."
        yield self._edit(1.9, note, other or [written("pass", node)], test)
        if not self._would_cut_short(node):
            yield self._edit(2.1, "Ciò che sta sotto questa condizione serve sempre.", body, test)
        if not any(isinstance(part, Jump) for part in ast.walk(node)):
            again = ast.copy_location(ast.While(test, body, []), node)
            note = "Questo passo va ripetuto, non fatto una volta sola."
            yield self._edit(2.5, note, [again, *other], test)
        if len(other) == 1 and isinstance(other[0], ast.If):
            note = "Questo caso e il precedente non si escludono."
            yield self._edit(2, note, [changed(node, orelse=[]), *other], other[0].test)
        elif other:
            swapped = changed(node, body=other, orelse=body)
            yield self._edit(1.8, "I due rami di questo `if` sono scambiati.", [swapped], test)

    def _would_cut_short(self, node: ast.stmt) -> bool:
        """Out of its `if`, a `return` drops all that follows, where the fault then really is."""
        is_exit = isinstance(node, ast.If) and isinstance(node.body[-1], ast.Return)
        return is_exit and bool(self._following)

    def _record_updated(self, node: ast.If) -> Iterator[Edit]:
        for test in ast.walk(node.test):
            if isinstance(test, ast.Compare) and isinstance(test.ops[0], Ordering):
                sides = test.left, test.comparators[0]
                for record, value in (sides, sides[::-1]):
                    if isinstance(record, ast.Name):
                        body = [*node.body, written("A = B", node, A=record, B=value)]
                        note = f"`{record.id}` non viene aggiornato quando vince un altro valore."
                        yield self._edit(1.5, note, [changed(node, body=body)], test)

    def _winner_kept(self, node: ast.If) -> Iterator[Edit]:
        """A variable of the loop is read after it, where its value at the winning turn is meant."""
        parents, loop = self._scope.parents, self._parent
        while loop in parents and not isinstance(loop, Loop):
            loop = parents[loop]
        if not isinstance(loop, Loop):
            return
        names = [name for name in parents if isinstance(name, ast.Name)]
        inside = {*ast.walk(loop)} - {*ast.walk(node)}
        turning = {name.id for name in names if name in inside and isinstance(name.ctx, ast.Store)}
        for name in names:
            is_after = name.lineno > (loop.end_lineno or 0) and isinstance(name.ctx, ast.Load)
            if is_after and name.id in turning:
                keeping = changed(node, body=[*node.body, written("_kept = A", node, A=name)])
                note = f"Dopo il ciclo `{name.id}` viene dall'ultimo giro, non da quello vincente."
                kept = Edit(1.5, note, parents[name], [name], partial(written, "_kept", name))
                yield replace(self._edit(1.5, note, [keeping], name), twins=[kept])

    def _indented_otherwise(self, node: Loop | ast.If) -> Iterator[Edit]:
        body, is_loop = node.body, isinstance(node, Loop)
        inside, outside = ("il ciclo", "dal ciclo") if is_loop else ("l'`if`", "dall'`if`")
        note = f"Questa riga sta dentro {inside}, ma va eseguita dopo: guarda il rientro."
        cost = 1 if is_loop and isinstance(body[-1], ast.Return) else 1.7
        for k in () if self._would_cut_short(node) else range(max(len(body) - 2, 0), len(body)):
            yield self._edit(cost, note, [_with_body(node, body[:k]), *body[k:]], body[k])
        note = f"Questa riga è rimasta fuori {outside}: guarda il rientro."
        for count in range(1, min(len(self._following), 2) + 1):
            longer = _with_body(node, body + self._following[:count])
            yield self._edit(1.8, note, [longer], self._following[0], also=count)

    def _other_turns(self, loop: Loop) -> Iterator[Edit]:
        *earlier, last = body = loop.body
        for inner in (statement for statement in body if isinstance(statement, ast.Assign)):
            rest = _with_body(loop, [other for other in body if other is not inner])
            note = "Questa riga sta dentro il ciclo, e viene rifatta a ogni giro."
            yield self._edit(1.4, note, [inner, rest], inner)
        if isinstance(last, ast.If) and last.orelse:
            shorter = _with_body(loop, [*earlier, changed(last, orelse=[])])
            note = "Questo viene deciso al primo giro del ciclo, senza aspettare gli altri."
            yield self._edit(1.4, note, [shorter, *last.orelse], last.orelse[0])
        for position, name in enumerate(self._scope.parameters):
            if overwriting := next((s for s in ast.walk(loop) if _assigns(s, name)), None):
                reset = written(f"{name} = {RECEIVED}[{position}]", loop)
                note = f"Qui `{name}` viene sovrascritto, e al secondo giro è già un altro."
                yield self._edit(1.2, note, [_with_body(loop, [reset, *body])], overwriting)
        for name in self._scope.variables_of("WHOLE") if isinstance(loop, ast.While) else ():
            counting = _with_body(loop, [*body, written(f"{name} += 1", loop)])
            yield self._edit(1.5, "In questo ciclo nulla fa avanzare il conto.", [counting])

    def _turn_skipped(self) -> Iterator[Edit]:
        node = self._node
        read = {part.id: part for part in ast.walk(node) if isinstance(part, ast.Name)}
        for name in sorted(read.keys() & self._scope.assigned):
            note = f"Qui `{name}` può non avere un valore utile: quel caso va saltato."
            for sort in sorted(USELESS.keys() & self._scope.variables[name]):
                guard = written(f"if {USELESS[sort]}: continue", node, A=read[name])
                yield self._edit(2.2, note, [guard, node])

    def _at_either_end(self) -> Iterator[Edit]:
        node, scope, whole = self._node, self._scope, self._scope.definition
        for name in scope.parameters if node is whole.body[1] else ():
            if "CONTAINER" in scope.variables[name]:
                note = f"La funzione sbaglia quando `{name}` è vuoto: guardalo prima del resto."
                for result in ("0", "[]"):
                    guard = written(f"if len({name}) == 0: return {result}", node)
                    yield self._edit(1, note, [guard, node], whole)
                note = f"La funzione lavora su `{name}` stesso, non su una copia."
                yield self._edit(
                    1.3, note, [written(f"{name} = _deepcopy({name})", node), node], whole
                )
        if not self._following and not isinstance(node, ast.Return):
            note = "Dopo questa istruzione la funzione finisce senza restituire il risultato."
            for name in scope.variables:
                yield self._edit(1.5, note, [node, written(f"return {name}", node)])

    def _in_another_order(self) -> Iterator[Edit]:
        node = self._node
        note = "Questa riga viene eseguita troppo {}: guarda l'ordine dei passaggi."
        for count, later in enumerate(self._following[:3], start=1):
            between, cost = self._following[: count - 1], 1.5 + count / 2
            if isinstance(node, ast.Assign) and isinstance(later, Loop):
                again = [*between, _with_body(later, [node, *later.body])]
                once = (
                    "Questo valore viene impostato una volta sola, ma va reimpostato a ogni giro."
                )
                yield self._edit(1.6, once, again, also=count)
            if not isinstance(later, ast.Return):
                yield self._edit(cost, note.format("presto"), [*between, later, node], also=count)
            if between and not isinstance(later, ast.Return):
                yield self._edit(cost, note.format("tardi"), [later, node, *between], later, count)


def _assigns(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == name


def _with_body(block: Loop | ast.If, body: list[ast.stmt]) -> Any:
    return changed(block, body=body or [written("pass", block)])
