"""Finding the line, mostly on questions that have no catalogue."""

import ast
import copy
import random
import re
from dataclasses import replace

import numpy as np
import pytest

from course_lib.checks import FunctionQuestion, cards
from course_lib.checks.catalogue import questions_of
from course_lib.checks.exercise import examine
from course_lib.checks.locating import investigation, rewriting, search
from course_lib.checks.locating.workbench import Workbench
from course_lib.checks.trial import expectations
from tests.checks.answers import ideas, namespace_with, run_as_cell, verdict_on
from tests.support import COURSE

AMPLE = 10
"""Seconds. The search ends sooner, when it finds an edit or has none left."""


def spread(tabella, soglia):
    medie = tabella.mean(axis=0)
    alte = medie[(medie > soglia) & (medie < 8)]
    return float(np.sum(alte**2))


SPREAD = FunctionQuestion(
    "somma",
    solve=spread,
    examples=[(np.array([[1, 2], [3, 6]]), 2)],
    draw=lambda rng: [
        (rng.integers(0, 10, (rows, columns)), int(rng.integers(1, 6)))
        for rows in (1, 2, 3, 5)
        for columns in (1, 2, 3, 4, 6)
    ],
)
RIGHT = """\
def somma(tabella, soglia):
    totale = 0
    for j in range(tabella.shape[1]):
        media = tabella[:, j].mean()
        if media > soglia and media < 8:
            totale += media ** 2
    return totale
"""
VECTORS = """\
def somma(tabella, soglia):
    m = tabella.mean(axis=0)
    scelte = m[(m > soglia) & (m < 8)]
    return np.sum(scelte ** 2)
"""


def studied(source, before="", seconds=AMPLE):
    notebook = run_as_cell(source, run_as_cell(f"import numpy as np\n{before}", {}))
    return examine(SPREAD, notebook, locating=seconds)


def lines_of(verdict):
    return sorted({place.line for finding in verdict.findings for place in finding.places})


@pytest.mark.parametrize(
    ("source", "old", "new", "line", "words"),
    [
        (RIGHT, "> soglia", ">= soglia", 5, "uguali"),
        (RIGHT, " and ", " or ", 5, "servono tutte"),
        (RIGHT, "+=", "=", 6, "accumularsi"),
        (RIGHT, "** 2", "^ 2", 6, "`**`"),
        (RIGHT, "** 2", "* 2", 6, "quadrato"),
        (RIGHT, "[:, j]", "[j]", 4, "Righe e colonne"),
        (RIGHT, "range(", "range(1, ", 3, "di uno"),
        (RIGHT, "    return", "        return", 7, "rientro"),
        (RIGHT, ".mean()", ".mean", 4, "non chiamata"),
        (RIGHT, "> soglia", "> 2", 5, "`soglia`"),
        (RIGHT, "tabella[:", "prova[:", 4, "`prova`"),
        (RIGHT, "totale += media", "totale += medie", 6, "somiglia `media`"),
        (VECTORS, "axis=0", "", 2, "asse"),
        (VECTORS, ") & (", ") and (", 3, "elemento per elemento"),
        (VECTORS, "(scelte ** 2)", "(scelte) ** 2", 4, "parentesi"),
    ],
)
def test_a_slip_is_found_on_its_line_and_the_mended_line_is_not_shown(
    source, old, new, line, words
):
    verdict = studied(source.replace(old, new), before="prova = np.ones((2, 6))")
    (finding,), text = verdict.findings, cards.verdict_card(verdict).text
    assert finding.places[-1].line == line and words in text
    assert source.splitlines()[line - 1] + "\n" not in text + "\n"


def test_two_slips_are_both_found():
    verdict = studied(RIGHT.replace("> soglia", ">= soglia").replace("+=", "-="))
    assert len(verdict.findings) == 2 and lines_of(verdict) == [5, 6]


def test_a_slip_made_on_both_sides_of_a_threshold_is_one_fault():
    source = """\
def dividi_per_tempo(tabella, tempo, n_test):
    confine = sorted(tabella[tempo])[-n_test]
    train = tabella[tabella[tempo] <= confine]
    return train, tabella[tabella[tempo] > confine]"""
    verdict = verdict_on("04_colonna_id", "dividi_per_tempo", source, locating=AMPLE)
    assert len(verdict.findings) == 1 and lines_of(verdict) == [3, 4]


def test_an_edit_that_needs_another_to_undo_its_harm_is_no_finding():
    source = """\
def rapporto_di_guadagno(padre, figli):
    if len(figli) == 1 or min(len(f) for f in figli) == 0:
        return 0.0
    return guadagno(padre, figli, entropia) / informazione_di_split(figli)"""
    verdict = verdict_on("03_rapporto_di_guadagno", "rapporto_di_guadagno", source, locating=1)
    assert ideas(verdict) == ["empty-child"] and 4 not in lines_of(verdict)


def test_a_parameter_that_is_only_handed_down_is_unused():
    source = """\
def pota(albero, righe, bersaglio):
    rami = {k: pota(ramo, righe, bersaglio) for k, ramo in albero.get("rami", {}).items()}
    return albero | {"rami": rami} if rami else albero"""
    assert "usa `righe`" in cards.verdict_card(verdict_on("11_id3", "pota", source)).text


def test_a_value_padded_with_zeros_does_not_pass_for_a_step():
    source = """\
def riduzione(x, y, soglia):
    a, b = np.where(x <= soglia, y, 0), np.where(x > soglia, y, 0)
    return errore_quadratico(y) - errore_quadratico(a) - errore_quadratico(b)"""
    (finding,) = verdict_on("07_regressione", "riduzione", source, locating=1).findings
    assert finding.steps and not any(step.agrees for step in finding.steps)


def test_a_line_that_was_meant_to_go_on_is_seen_without_a_search():
    source = "def guadagno(p, f, i):\n    g = i(p)\n    - impurita_pesata(f, i)\n    return g"
    verdict = verdict_on("02_guadagno", "guadagno", source)
    assert ideas(verdict)[0] == "trap" and lines_of(verdict) == [3]


def test_a_result_that_is_thrown_away_is_seen_without_a_search():
    source = "def soglie_candidate(x):\n    np.unique(x)\n    return (x[1:] + x[:-1]) / 2"
    verdict = verdict_on("05_migliore_divisione", "soglie_candidate", source)
    assert ideas(verdict)[0] == "trap" and lines_of(verdict) == [2]


def test_a_copy_that_is_handed_to_another_call_is_not_thrown_away():
    source = """\
def accuratezza(train, test, feature, bersaglio):
    albero = DecisionTreeClassifier(random_state=0)
    albero.fit(train.drop(columns=bersaglio), train[bersaglio])
    return albero.score(test.drop(columns=bersaglio), test[bersaglio])"""
    assert ideas(verdict_on("04_colonna_id", "accuratezza", source)) == ["id-kept"]


def test_edits_that_only_undo_each_other_are_not_shown():
    source = """\
def scegli_feature(esempi, bersaglio, usate):
    libere = [c for c in esempi[0] if c not in usate]
    return max(libere, key=lambda c: guadagno(esempi, c, bersaglio))"""
    verdict = verdict_on("11_id3", "scegli_feature", source, locating=AMPLE)
    assert ideas(verdict) == ["target-offered"] and 3 not in lines_of(verdict)


def test_a_variable_left_by_the_last_turn_of_a_loop_is_found():
    source = """\
def migliore_divisione(X, y, minimo):
    colonna, record = None, -1
    for j, x in enumerate(X.T):
        soglia, g = migliore_soglia(x, y, minimo)
        if soglia is not None and g > record:
            colonna, record = j, g
    return (None, None, 0.0) if colonna is None else (colonna, soglia, record)"""
    verdict = verdict_on("05_migliore_divisione", "migliore_divisione", source, locating=AMPLE)
    assert lines_of(verdict) == [7] and "ultimo giro" in cards.verdict_card(verdict).text


def test_a_symptom_is_shown_on_a_case_of_which_its_sentence_is_true():
    source = """\
def miglior_ceppo(x, y):
    if x.min() == x.max():
        return {"valore": y.mean()}
    s = np.median(x)
    foglie = [{"valore": y[lato].mean()} for lato in (x <= s, x > s)]
    return {"feature": 0, "soglia": s, "sinistra": foglie[0], "destra": foglie[1]}"""
    findings = verdict_on("07_regressione", "miglior_ceppo", source).findings
    (evidence,) = [finding.evidence for finding in findings if finding.id == "not-the-best"]
    assert evidence.got.splitlines()[1:] != evidence.expected.splitlines()[2:]


def test_an_edit_inside_added_code_is_not_shown_as_a_fault():
    def posizione(valori, x):
        return sum(valore < x for valore in valori)

    cases = [(list(range(0, 2 * n, 2)), x) for n in (1, 2, 3, 5) for x in (-1, 0, 1, 3, 20)]
    question = FunctionQuestion("posizione", solve=posizione, examples=cases, draw=lambda _: ())
    source = """\
def posizione(valori, x):
    for k, valore in enumerate(valori):
        if valore >= x:
            return k"""
    (finding,) = examine(question, run_as_cell(source, {}), locating=AMPLE).findings
    assert [place.line for place in finding.places] == [2] and "finisce" in finding.places[0].note


def test_a_guard_is_not_blamed_for_making_room_for_a_step():
    source = """\
def impurita_pesata(figli, impurita):
    n = media = 0
    for ramo in figli:
        n += len(ramo)
        if len(ramo) > 0:
            media += impurita(ramo) * len(ramo) / n
    return media"""
    verdict = verdict_on("02_guadagno", "impurita_pesata", source, locating=2)
    assert lines_of(verdict) == [6] and "empty-child" not in ideas(verdict)


def test_an_early_return_is_not_blamed_for_what_follows_it():
    source = """\
def importanze(prevedi, X, y, ordini):
    cali = np.array([importanza(prevedi, X, y, [j], ordini) for j in range(X.shape[1])])
    if cali.sum() == 0:
        return cali
    return cali / cali.sum()"""
    bare = replace(questions_of("09_importanza")["importanze"], mistakes=(), symptoms=())
    verdict = examine(bare, namespace_with("09_importanza", source), locating=AMPLE)
    assert lines_of(verdict) == [5]


def test_two_edits_that_only_work_together_are_not_two_faults():
    source = """\
def ordina_per_tasso(valori, y):
    coppie = [(c, np.mean(y[valori == c])) for c in set(valori)]
    coppie.sort()
    return [c for c, t in coppie]"""
    verdict = verdict_on("10_categoriche", "ordina_per_tasso", source, locating=1)
    assert ideas(verdict) == ["alphabetical"] and 4 not in lines_of(verdict)


def test_two_known_mistakes_are_each_named():
    source = "def entropia(y):\n    p = proporzioni(y)\n    return np.sum(p * np.log(p))"
    verdict = verdict_on("01_impurita", "entropia", source, locating=AMPLE)
    assert sorted(ideas(verdict)) == ["natural-log", "sign-lost"]


def test_another_method_is_set_beside_the_variables_of_solve():
    source = VECTORS.replace("m[(m > soglia) & (m < 8)]", "np.sort(m)[soglia % 2 :: 2]")
    source = source.replace("np.sum(scelte ** 2)", "np.prod(np.cos(scelte))")
    (finding,) = studied(source, seconds=1).findings
    assert [(step.label, step.agrees) for step in finding.steps] == [
        ("`medie`", True),
        ("`alte`", False),
    ]
    assert finding.steps[0].code == "tabella.mean(axis=0)" and "giusto: `medie`" in finding.idea


def test_the_step_that_goes_wrong_is_named_inside_a_loop():
    source = """\
def impurita_pesata(figli, impurita):
    n = totale = 0
    for figlio in figli:
        n += len(figlio)
        totale += len(figlio) / max(n, 1) * impurita(figlio)
    return totale"""
    (finding,) = verdict_on("02_guadagno", "impurita_pesata", source, locating=AMPLE).findings
    assert finding.places[0].line == 5 and "la quota di esempi" in finding.places[0].note
    assert [step.agrees for step in finding.steps] == [True, False, False]


def test_an_expression_that_agrees_with_a_step_is_not_blamed_for_another():
    source = """\
def migliore_soglia(x, y, minimo):
    soglie, voti = soglie_candidate(x), []
    for s in soglie:
        if min(sum(x <= s), sum(x > s)) >= minimo:
            voti.append(guadagno_della_soglia(x, y, s))
    return (soglie[np.argmax(voti)], max(voti)) if voti else (None, 0.0)"""
    verdict = verdict_on("05_migliore_divisione", "migliore_soglia", source, locating=3)
    assert lines_of(verdict) == [6]


def test_names_used_in_each_others_place_do_not_put_the_fault_where_they_are_bound():
    source = """\
def mescola(X, colonne, ordine):
    nuova = X.copy()
    for i, o in enumerate(ordine):
        nuova[o, colonne] = X[i, colonne]
    return nuova"""
    verdict = verdict_on("09_importanza", "mescola", source, locating=AMPLE)
    assert "al contrario" in verdict.findings[0].idea and 3 not in lines_of(verdict)


@pytest.mark.parametrize("exercise", COURSE.solution_names())
def test_the_courses_questions_give_their_steps_in_italian_for_every_case(exercise):
    for question in questions_of(exercise).values():
        for case in question.cases(0) if isinstance(question, FunctionQuestion) else ():
            assert all(" " in label for label, _ in question.steps(*case))


WRONG_HELPER = "def proporzioni(y):\n    return np.unique(y, return_counts=True)[1]\n"


def test_a_right_function_on_a_wrong_one_is_sent_to_that_one():
    (finding,) = verdict_on("01_impurita", "gini", WRONG_HELPER, locating=AMPLE).findings
    assert "è giusta" in finding.idea and "`proporzioni`" in finding.idea


def test_a_wrong_function_on_a_wrong_one_hears_of_both():
    source = f"{WRONG_HELPER}def gini(y):\n    return np.sum(proporzioni(y) ** 2)"
    verdict = verdict_on("01_impurita", "gini", source, locating=AMPLE)
    assert ideas(verdict) == ["wrong-helper", "one-minus-forgotten"]
    assert "è giusta" not in verdict.findings[0].idea


@pytest.mark.parametrize("locating", [0, AMPLE])
def test_an_error_inside_supplied_code_points_at_the_learners_call(locating):
    source = "def guadagno_della_soglia(x, y, soglia):\n    return guadagno(y, [3, 4], gini)"
    verdict = verdict_on(
        "05_migliore_divisione", "guadagno_della_soglia", source, locating=locating
    )
    assert {place.text for f in verdict.findings for place in f.places} == {
        source.split("\n    ")[1]
    }


@pytest.mark.parametrize(
    ("exercise", "source", "untrue"),
    [
        ("04_colonna_id", "def colonne_identificative(tabella):\n    return []", "nome della"),
        (
            "01_impurita",
            "def proporzioni(y):\n    _, quanti = np.unique(y)\n    return quanti / len(y)",
            "al massimo due",
        ),
        (
            "06_albero",
            "def costruisci(X, y, p, m):\n    return {'classe': maggioranza(y)}",
            "falso",
        ),
        (
            "10_categoriche",
            "def miglior_gruppo(valori, y):\n    return sorted(valori)[1:2]",
            "Tieni",
        ),
    ],
)
def test_a_cause_is_not_named_without_evidence(exercise, source, untrue):
    verdict = verdict_on(exercise, re.match(r"def (\w+)", source)[1], source)
    assert not verdict.passed and untrue not in cards.verdict_card(verdict).text


def test_the_line_that_changes_an_argument_is_shown():
    verdict = studied(
        RIGHT.replace("    totale = 0\n", "    totale = 0\n    tabella.sort(axis=0)\n")
    )
    assert ideas(verdict) == ["input-changed"] and lines_of(verdict) == [3]


@pytest.mark.parametrize(
    ("old", "new", "words", "line"),
    [
        ("totale = 0", "totale = np.random.random()", "a caso", 2),
        (
            "soglia):\n    totale = 0",
            "soglia, v=[]):\n    v += [1]; totale = len(v)",
            "precedenti",
            1,
        ),
    ],
)
def test_a_result_that_varies_is_traced_to_its_source(old, new, words, line):
    verdict = studied(RIGHT.replace(old, new))
    assert words in verdict.findings[0].idea and lines_of(verdict) == [line]


def test_an_endless_loop_is_shown_with_the_variable_that_never_changes():
    source = "def maggioranza(y):\n    i = 0\n    while i < len(y):\n        j = i + 1"
    (finding,) = verdict_on("06_albero", "maggioranza", source, seconds=0.05).findings
    assert finding.places[0].line == 3 and "`i`" in finding.places[0].note


def notebook_after(source, locating):
    notebook = run_as_cell("import os, random, numpy as np\nvisti, conto = [], {'n': 0}", {})
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    examine(SPREAD, run_as_cell(source, notebook), locating=locating)
    data = {k: copy.deepcopy(v) for k, v in notebook.items() if isinstance(v, list | dict | int)}
    del data["__builtins__"]
    return sorted(notebook), data, random.random(), np.random.random()  # noqa: NPY002


def test_the_search_leaves_the_notebooks_names_and_generators_as_they_were(capsys):
    meddling = "global k; k = soglia; visti.append(k); conto['n'] += 1; print(np.random.rand())"
    source = RIGHT.replace("totale = 0", f"{meddling}; random.random(); totale = 0.3")
    assert notebook_after(source, locating=0.3) == notebook_after(source, locating=0)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("act", ["os.remove('tesi')", "open('tesi', 'w')", "os.system('> tesi')"])
def test_no_changed_copy_touches_a_file(act, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tesi").write_text("capitolo 1")
    source = RIGHT.replace(
        "totale = 0", f"if soglia < 0:\n        {act}\n    totale = 0.3 * soglia**3"
    )
    notebook_after(source, locating=0.5)
    assert (tmp_path / "tesi").read_text() == "capitolo 1"
    (tmp_path / "tesi").write_text("the guard is off again")


def test_a_copys_result_that_doubles_at_each_turn_is_not_read_to_its_end():
    source = """\
def somma(tabella, soglia):
    for _ in range(60):
        soglia = [soglia, soglia]
    return soglia"""
    wanted = expectations(SPREAD, 0)[:1]
    bench = Workbench(run_as_cell(source, {}), "somma", (), wanted, ends_at=float("inf"))
    assert "troppi valori" in repr(bench.run_all()[0].got)


def test_a_fault_that_an_edit_puts_in_is_not_told_to_the_learner(monkeypatch):
    source = """\
def prevedi_senza_id(train, nuovi, bersaglio):
    X = train.drop(columns=colonne_identificative(train) + [bersaglio])
    albero = DecisionTreeClassifier(random_state=0).fit(X, train[bersaglio])
    X_nuovi = nuovi.drop(columns=colonne_identificative(nuovi))
    return albero.predict(X_nuovi)"""
    monkeypatch.setattr(search.Search, "_accept", lambda *_: None)  # as when the time runs out
    verdict = verdict_on("04_colonna_id", "prevedi_senza_id", source, locating=2)
    assert "scored-on-train" not in ideas(verdict)


def test_the_none_of_a_method_that_works_in_place_is_found():
    source = """\
def ordina_per_tasso(valori, y):
    categorie = list(set(valori))
    return categorie.sort(key=lambda c: y[valori == c].mean())"""
    verdict = verdict_on("10_categoriche", "ordina_per_tasso", source, locating=AMPLE)
    assert lines_of(verdict) == [3] and "l'oggetto stesso" in cards.verdict_card(verdict).text


def test_a_known_mistake_is_not_put_on_a_swap_that_would_only_undo_it():
    source = """\
def costo_medio(veri, previsti, costo):
    totale = 0
    for v, p in zip(veri, previsti):
        if v != p:
            totale += costo if v == "buono" else 1
    return totale / len(veri)"""
    verdict = verdict_on("12_progetto", "costo_medio", source, locating=AMPLE)
    assert "scambiati" in verdict.findings[0].idea and 3 not in lines_of(verdict)


def test_the_search_ends_when_its_time_does(monkeypatch):
    ticks = iter(range(10**6))
    for module in ("exercise", "locating.investigation", "locating.workbench"):
        monkeypatch.setattr(f"course_lib.checks.{module}.cpu_time", lambda: next(ticks) / 100)
    assert not studied(RIGHT.replace("** 2", "** 7 + 3"), seconds=1).passed
    assert next(ticks) < 110


@pytest.mark.parametrize("source", [RIGHT, RIGHT.replace("+=", "=")], ids=["right", "few cases"])
def test_nothing_is_searched_for_a_right_answer_or_on_a_few_examples(source, monkeypatch):
    monkeypatch.delattr(search.Search, "run")
    few = replace(SPREAD, draw=lambda rng: SPREAD.draw(rng)[-investigation.LEAST_CASES + 2 :])
    notebook = run_as_cell(source, namespace_with("01_impurita", ""))
    assert examine(few, notebook, locating=AMPLE).passed is (source == RIGHT)


def test_every_rule_fills_in_only_what_its_pattern_binds():
    for rule in (rule for rules in rewriting.rules_by_root().values() for rule in rules):
        bound, used = (
            set(re.findall(r"id='([A-Z]+)'", ast.dump(side)))
            for side in (rule.pattern, rule.replacement)
        )
        assert used <= bound, rule.note
