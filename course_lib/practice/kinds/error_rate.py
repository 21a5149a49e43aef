"""The misclassification rate of one leaf, and of a whole tree with four leaves."""

from random import Random

from course_lib.checks.question import Slip
from course_lib.italian import listing
from course_lib.practice.answers import TypedQuantity, TypedQuestion
from course_lib.practice.arithmetic import Calculation, quotient
from course_lib.practice.kinds.small_trees import (
    COST,
    branch_cost_line,
    branch_errors,
    errors,
    grow,
    introduction,
    leaves_by_name,
)
from course_lib.practice.problem import Problem, Step, node_names, whole_counts
from course_lib.practice.stories import Story
from course_lib.trees.impurity import misclassification
from course_lib.trees.node import Node, Tree
from course_lib.trees.pruning.cost_complexity import node_cost, tree_cost

SHAPE = (((), ()), ((), ()))
ACCURACY = "Questa è la quota di risposte giuste: il tasso conta quelle sbagliate."


def propose(rng: Random, story: Story) -> Problem:
    tree = grow(rng, story, SHAPE, leaves=4)
    names, leaves = node_names(tree), leaves_by_name(tree, tree.root)
    asked = rng.choice(leaves)
    local = quotient(f"r({names[asked]})", errors(asked), sum(whole_counts(asked)))
    overall = branch_cost_line("R(T)", tree, tree.root)
    replies = listing(
        f"{names[leaf]} risponde «{leaf.prediction}» (errori: {errors(leaf)})" for leaf in leaves
    )
    return Problem(
        f"{introduction(story)} Calcola, con tre decimali, la quota di errori r(t) dentro "
        f"la foglia {names[asked]} e il tasso di errata classificazione R(T) di tutto l'albero.",
        tree,
        (_leaf_answer(tree, asked, local), _tree_answer(tree, overall)),
        (
            Step(f"Ogni foglia sceglie la classe più frequente e sbaglia sull'altra: {replies}."),
            Step("Dentro una foglia, gli errori si dividono per i suoi esempi.", (local,)),
            Step("Per l'albero, somma gli errori delle sole foglie e dividi per n.", (overall,)),
        ),
        tuple(map(whole_counts, leaves)),
    )


def _leaf_answer(tree: Tree, leaf: Node, line: Calculation) -> TypedQuestion:
    right = float(misclassification(whole_counts(leaf)))
    slips = (
        Slip("accuracy", ACCURACY, 1 - right),
        Slip(
            "over_all_rows",
            "Hai diviso per tutti gli esempi: quello è R(t). Per r(t) contano quelli della foglia.",
            node_cost(tree, leaf, COST),
        ),
        Slip(
            "odds",
            "Hai diviso gli errori per le risposte giuste, invece che per il totale della foglia.",
            errors(leaf) / max(whole_counts(leaf)),
        ),
        Slip("count", "Questo è il numero degli errori: serve la loro quota.", errors(leaf)),
    )
    nudge = "La foglia risponde con la sua classe più frequente: su quanti dei suoi esempi sbaglia?"
    return TypedQuestion("r(t)", TypedQuantity(line.value, is_share=True), right, nudge, slips)


def _tree_answer(tree: Tree, line: Calculation) -> TypedQuestion:
    root, right = tree.root, tree_cost(tree, COST)
    rates = misclassification(list(map(whole_counts, root.leaves())))
    slips = (
        Slip("accuracy", ACCURACY, 1 - right),
        Slip(
            "unweighted",
            "Hai fatto la media semplice delle foglie, ma quelle grandi devono contare di più.",
            rates.mean(),
        ),
        Slip(
            "summed",
            "Hai sommato gli r(t) delle foglie: ognuno va pesato con la sua quota di esempi.",
            rates.sum(),
        ),
        Slip(
            "root",
            "Questo è l'errore della sola radice. Ogni foglia risponde con la propria maggioranza.",
            node_cost(tree, root, COST),
        ),
        Slip("count", "Questo è il numero degli errori: va diviso per n.", branch_errors(root)),
    )
    nudge = "Conta gli errori nelle sole foglie: i nodi interni non danno risposte."
    return TypedQuestion(line.label, TypedQuantity(line.value, is_share=True), right, nudge, slips)
