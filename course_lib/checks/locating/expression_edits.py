"""The small changes to an expression, or to a simple statement, that are worth trying."""

import ast
import builtins
import difflib
import itertools
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from course_lib.checks.locating import rules
from course_lib.checks.locating.edit import SURE, Edit
from course_lib.checks.locating.rewriting import FREE, changed, filled, rules_for, written
from course_lib.checks.locating.scope import Scope
from course_lib.checks.locating.workbench import RECEIVED

IDLE_DISCOUNT = 1.0
BROAD_SORTS = ("AMOUNT", "CONTAINER", "FUNCTION", "TEXT", "FLAG", "NONE")

Change = tuple[float, str, Any]
"""A cost, a note, and the new node or a function that makes it."""


def edits_of(node: Any, scope: Scope, notebook: Mapping[str, Any]) -> Iterator[Edit]:
    changes = [_by_rule(node, scope)]
    match node:
        case ast.Name(ctx=ast.Load()):
            changes += [_other_variable(node, scope, notebook), _sibling(node, "id")]
        case ast.Name() if isinstance(scope.parents[node], ast.Assign | ast.AugAssign):
            changes += [_other_target(node, scope)]
        case ast.Attribute():
            changes += [_sibling(node, "attr")]
        case ast.Constant():
            changes += [_other_constant(node, scope)]
        case ast.Call():
            changes += [
                _other_arguments(node, scope),
                _reordered(node, "args", scope),
                _in_place(node, scope),
            ]
        case ast.Tuple() | ast.List() if not _is_a_key(node, scope):
            changes += [_reordered(node, "elts", scope)]
        case ast.Dict():
            changes += [_reordered(node, "values", scope), _other_entries(node)]
        case ast.BoolOp():
            changes += [_other_conditions(node)]
        case ast.Expr(value=ast.Call()):
            changes += [_kept(node, scope)]
        case ast.comprehension():
            changes += [_other_filter(node)]
    if isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        changes += [_simplified(node, scope)]
    shown = node.iter if isinstance(node, ast.comprehension) else node
    for cost, note, new in itertools.chain(*changes):
        make = new if callable(new) else partial(lambda ready: ready, new)
        yield Edit(cost, note, scope.parents[node], [node], make, shown)


def _by_rule(node: ast.AST, scope: Scope) -> Iterator[Change]:
    for rule, bindings in rules_for(node, scope.sorts):
        # Arithmetic on a literal only makes another literal.
        if isinstance(node, ast.Constant) and not isinstance(node.value, str):
            continue
        if not rule.free:
            yield rule.cost, rule.note, partial(filled, rule.replacement, bindings, node)
            continue
        words = rule.free == "WORD"
        for name in scope.words if words else scope.variables_of(rule.free):
            free = {FREE + rule.free: ast.Constant(name) if words else ast.Name(name, ast.Load())}
            cost = rule.cost - IDLE_DISCOUNT * (name in scope.idle and rule.cost > SURE)
            yield cost, rule.note, partial(filled, rule.replacement, {**bindings, **free}, node)


def _other_variable(node: ast.Name, scope: Scope, notebook: Mapping[str, Any]) -> Iterator[Change]:
    sorts = scope.sorts(node) or scope.variables.get(node.id, frozenset())
    is_local = node.id in scope.variables
    note, is_data = (
        f"Qui non serve `{node.id}`, ma un'altra delle tue variabili.",
        "FUNCTION" not in sorts,
    )
    if not is_local and node.id not in notebook and not hasattr(builtins, node.id):
        note = "Questo nome è sbagliato."
        known = [*scope.variables, *notebook, "True", "False", "None"]
        for name in difflib.get_close_matches(node.id, known, 2, 0.7):
            yield 0.3, note, written(name, node)
    elif not is_local and not sorts & {"ANY", "FUNCTION"}:
        return  # a module
    if not is_local and node.id in notebook:
        note = f"`{node.id}` viene dal resto del notebook: qui serve ciò che la funzione riceve."
    for name, theirs in scope.variables.items():
        is_alike = bool(sorts & theirs & {*BROAD_SORTS}) or not sorts or not theirs
        is_refused = not scope.sorts(scope.parents[node])  # what takes it may have raised
        if name != node.id and (is_alike or is_data and (is_refused or "FUNCTION" not in theirs)):
            cost = (1.6 if sorts == theirs else 2) if is_alike else 2.4 if is_refused else 3.2
            cost -= IDLE_DISCOUNT * (name in scope.idle) + 0.7 * (not is_local and is_data)
            yield cost, note, changed(node, id=name)
    if node.id in scope.parameters and node.id in scope.assigned and scope.sorts(node):
        received = written(f"{RECEIVED}[{scope.parameters.index(node.id)}]", node)
        yield 1.5, f"Qui `{node.id}` non è più quello ricevuto: l'hai sovrascritto.", received
    if not is_local and getattr(notebook.get(node.id), "__globals__", None) is notebook:
        for name, value in notebook.items():
            is_sibling = getattr(value, "__globals__", None) is notebook
            if name != node.id and is_sibling and _arity(value) == _arity(notebook[node.id]):
                yield 1.5, rules.WRONG_FUNCTION, changed(node, id=name)


def _other_target(node: ast.Name, scope: Scope) -> Iterator[Change]:
    for name, sorts in scope.variables.items():
        if name != node.id and sorts == scope.variables[node.id]:
            note = f"Questo valore finisce in `{node.id}`, ma serve altrove."
            yield 2.5 - IDLE_DISCOUNT * (node.id in scope.idle), note, changed(node, id=name)


def _arity(function: Any) -> int:
    return int(function.__code__.co_argcount)


def _sibling(node: Any, field: str) -> Iterator[Change]:
    name = getattr(node, field)
    for cost, group, note in rules.SIBLINGS:
        for other in group.split() if name in group.split() else ():
            if other != name and field == "id" and not hasattr(builtins, other):
                yield cost, note, written(f"np.{other}", node)
            elif other != name:
                yield cost, note, changed(node, **{field: other})


def _other_constant(node: ast.Constant, scope: Scope) -> Iterator[Change]:
    value, parent = node.value, scope.parents[node]
    note = "Questo valore non è quello giusto."
    others: list[tuple[float, Any]] = []
    if isinstance(value, bool):
        others = [(1.5, not value)]
    elif isinstance(value, str):
        note = "Questo testo non è quello giusto."
        others = [(1.5, word) for word in scope.words]
    elif isinstance(value, int | float):
        others = [(1.5, value + 1), (1.5, value - 1), (2, 0), (2, 1), (2.2, -1), (2.5, 2)]
        others += [(2.5, None)]
        if isinstance(parent, ast.Assign | ast.Tuple | ast.UnaryOp):
            start = "Il valore di partenza non va bene in tutti i casi."
            yield from ((1.4, start, changed(node, value=sign * 1e300)) for sign in (1, -1))
    elif value is None:
        others = [(2, 0)]
    yield from (
        (cost, note, changed(node, value=v)) for cost, v in others if repr(v) != repr(value)
    )
    fixed = "Questo valore è fisso, ma dovrebbe dipendere dai dati."
    sort = "TEXT" if isinstance(value, str) else "NUMBER"
    for name in scope.variables_of(sort) if value is not None else ():
        # A fraction in place of a whole number can pass for 0 or 1 in a comparison.
        is_alike = (
            name in scope.parameters
            or not isinstance(value, int)
            or "WHOLE" in scope.variables[name]
        )
        cost = 2.6 - 1.6 * (name in scope.idle and is_alike) - 1.6 * (name == value)
        yield cost, fixed, written(name, node)
    for name in scope.variables_of("SEQUENCE") if sort == "NUMBER" else ():
        yield 2.6, fixed, written(f"len({name})", node)
        if "MATRIX" in scope.variables[name]:
            yield 2.6, fixed, written(f"{name}.shape[1]", node)


def _other_arguments(node: Any, scope: Scope) -> Iterator[Change]:
    called = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
    for option, functions, note in rules.OPTIONS:
        is_given = option.partition("=")[0] in (k.arg for k in node.keywords)
        if called in functions.split() and not is_given:
            keyword = written(f"f({option})", node).keywords[0]
            yield 1.3, note, changed(node, keywords=[*node.keywords, keyword])
    for keyword in node.keywords:
        kept = [other for other in node.keywords if other is not keyword]
        yield 1.5, f"L'opzione `{keyword.arg}` qui non va bene.", changed(node, keywords=kept)
    if len(node.keywords) > 1:
        yield 2.2, "Queste opzioni qui non vanno bene.", changed(node, keywords=[])
    if scope.sorts(node):
        return
    # The call itself raised.
    for position in range(len(node.args) + 1):
        before, after = node.args[:position], node.args[position:]
        if after:
            yield 1.8, "Qui c'è un argomento di troppo.", changed(node, args=before + after[1:])
        for name in scope.variables:
            missing = changed(node, args=[*before, written(name, node), *after])
            yield 2.4 - IDLE_DISCOUNT * (name in scope.idle), "Qui manca un argomento.", missing
    if len(node.args) > 1:
        together = ast.copy_location(ast.List(node.args, ast.Load()), node)
        yield 2, "Questi valori vanno passati in un argomento solo.", changed(node, args=[together])


def _kept(node: Any, scope: Scope) -> Iterator[Change]:
    """A call that was meant to change what it is given."""
    call = node.value
    for subject in [getattr(call.func, "value", None), *call.args[:1]]:
        if getattr(subject, "id", "") in scope.variables and "UNUSED" in scope.sorts(call):
            note = "Il risultato di questa riga non viene conservato."
            yield 0.8, note, written("A = B", node, A=subject, B=call)


def _in_place(node: ast.Call, scope: Scope) -> Iterator[Change]:
    """A method that changes its object, where its result is taken for that object."""
    is_used = not isinstance(scope.parents[node], ast.Expr)
    if is_used and isinstance(node.func, ast.Attribute) and scope.sorts(node) & {"NONE"}:
        yield 0.6, rules.IN_PLACE, written("(A, B)[1]", node, A=node, B=node.func.value)


def _is_a_key(node: ast.expr, scope: Scope) -> bool:
    """Scrambling one only makes a look-up miss."""
    parent = scope.parents[node]
    is_asked_for = getattr(getattr(parent, "func", None), "attr", "") in ("get", "setdefault")
    return is_asked_for or isinstance(parent, ast.Subscript | ast.Compare)


def _reordered(node: Any, field: str, scope: Scope) -> Iterator[Change]:
    items, note = getattr(node, field), "Qui due valori sono scambiati di posto."
    # A swap can be undone anywhere on the values' way, so only one at its end is the surest.
    cost = 1.3 if isinstance(scope.parents[node], ast.Return) and field != "args" else 1.4
    is_zip = getattr(getattr(node, "func", None), "id", "") == "zip"
    if is_zip or isinstance(getattr(node, "ctx", None), ast.Store):
        cost, note = 1.7, "Due di questi valori fanno, più avanti, l'uno la parte dell'altro."
    for first, second in itertools.combinations(range(len(items) if len(items) < 7 else 0), 2):
        swapped = list(items)
        swapped[first], swapped[second] = items[second], items[first]
        yield cost, note, changed(node, **{field: swapped})


def _other_entries(node: ast.Dict) -> Iterator[Change]:
    for k in range(len(node.keys)):
        keys, values = (items[:k] + items[k + 1 :] for items in (node.keys, node.values))
        shorter = changed(node, keys=keys, values=values)
        yield 2.5, "In questo dizionario c'è una voce di troppo.", shorter


def _other_conditions(node: ast.BoolOp) -> Iterator[Change]:
    if isinstance(node.op, ast.And):
        yield (
            1,
            "`and` le vuole tutte, ma qui basta una delle condizioni.",
            changed(node, op=ast.Or()),
        )
    else:
        yield 1, "Con `or` basta una condizione, ma qui servono tutte.", changed(node, op=ast.And())
    for value in node.values if len(node.values) > 2 else ():
        kept = [other for other in node.values if other is not value]
        yield 1.8, "Una di queste condizioni è di troppo.", changed(node, values=kept)


def _other_filter(node: ast.comprehension) -> Iterator[Change]:
    if node.ifs:
        yield 1.8, "Questo filtro scarta elementi che servono.", changed(node, ifs=[])
    for test in ("A", "len(A)", "A is not None") if isinstance(node.target, ast.Name) else ():
        filtered = changed(node, ifs=[*node.ifs, written(test, node.iter, A=node.target)])
        yield 1.8, "Qui alcuni elementi vanno lasciati fuori.", filtered


def _simplified(node: ast.expr, scope: Scope) -> Iterator[Change]:
    """The expression gives way to one of its parts."""
    parts: list[Any] = []
    match node:
        case ast.Call(func=ast.Attribute(value=receiver), args=arguments):
            parts = [receiver, *arguments]
        case ast.Call(args=parts) | ast.BoolOp(values=parts):
            pass
        case ast.BinOp(left=left, right=right) | ast.IfExp(body=left, orelse=right):
            parts = [left, right]
        case ast.Subscript(value=whole):
            parts = [whole]
    for part in parts:
        if scope.sorts(part) & {"ANY"} and not isinstance(part, ast.Constant):
            is_call = isinstance(node, ast.Call | ast.Subscript)
            note = rules.BROAD_NOTE if is_call else rules.SURPLUS
            yield 2, note, part
