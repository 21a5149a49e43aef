"""What an update did, in a few lines."""

from collections.abc import Collection
from pathlib import PurePosixPath

from course_lib.italian import counted, listing
from course_lib.updating.notes import TITLE
from course_lib.updating.plan import Plan

MOST_NAMED = 3


def summary_of(plan: Plan) -> list[str]:
    if not (plan.writes or plan.removals):
        return ["Il corso è già aggiornato."]
    notebooks = [place for place in plan.writes if place.endswith(".ipynb")]
    new = [place for place in notebooks if place not in plan.before]
    changed = [place for place in notebooks if place in plan.before]
    kinds = {"nuovi": new, "cambiati": changed}
    news = [f"Notebook {kind}: {_some(places)}." for kind, places in kinds.items() if places]
    lines = {
        " ".join(["Il corso è aggiornato.", *news]): True,
        f"Ho riportato il tuo lavoro in {_some(plan.carried)}.": plan.carried,
        f"Guarda {listing(plan.with_notes)}: dove una correzione tocca il tuo lavoro "
        f"c'è una «{TITLE}».": plan.with_notes,
        f"I controlli possono essere cambiati: ho tolto i vecchi esiti da "
        f"{_some(plan.to_run_again)}. Per riaverli: python corso.py verifica": plan.to_run_again,
        f"Ho sostituito i file danneggiati o che avevi modificato. La tua versione è in "
        f"{listing(plan.set_aside.values())}.": plan.set_aside,
        f"Non sono più nel corso, ma restano perché ci avevi scritto: {listing(plan.withdrawn)}.": (
            plan.withdrawn
        ),
        f"Le tue copie restano com'erano, senza le correzioni: {listing(plan.left_behind)}.": (
            plan.left_behind
        ),
        "Al prossimo avvio serve la rete, per aggiornare le librerie.": (
            {"requirements.txt", "pyproject.toml"} & plan.writes.keys()
        ),
    }
    return [line for line, applies in lines.items() if applies]


def _some(places: Collection[str]) -> str:
    names = [PurePosixPath(place).stem for place in sorted(places)]
    if len(names) <= MOST_NAMED:
        return listing(names)
    others = counted(len(names) - MOST_NAMED + 1, "altro", "altri")
    return listing([*names[: MOST_NAMED - 1], others])
