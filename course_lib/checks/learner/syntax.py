"""Why Python could not read a cell, in Italian."""

import ast
import re

from course_lib.checks.learner.places import place_in
from course_lib.checks.record import Call

# The first pattern that matches "message | line" gives the meaning.
MEANINGS = {
    r"\| [^#]*\d\s*%\s*(#.*)?$": "In Python `%` è il resto di una divisione, non una percentuale. "
    "Scrivi la quota come numero fra 0 e 1, con il punto.",
    r"leading zeros.*\| .*\d,\d": "In Python i decimali si scrivono con il punto, non con la "
    "virgola.",
    r"leading zeros": "Un numero intero non può cominciare con uno zero.",
    r"unterminated": "Ci sono delle virgolette aperte e mai chiuse.",
    r"invalid (non-printable )?character": "C'è un carattere che Python non conosce. Succede "
    "copiando da un testo: virgolette curve, `−`, `×`, `²`. Riscrivilo con la tastiera.",
    r"was never closed": "Questa parentesi si apre e non viene mai chiusa.",
    r"unmatched|does not match": "Questa parentesi ne chiude una che non è stata aperta, o che "
    "è di un altro tipo.",
    r"expected an indented block": "Dopo una riga che finisce con i due punti, quella successiva "
    "deve rientrare.",
    r"indent|tabs and spaces": "Il rientro di questa riga non corrisponde a quello delle righe "
    "vicine. Le istruzioni di uno stesso blocco cominciano tutte nella stessa colonna.",
    r"outside function": "Questa riga è finita fuori dalla funzione: deve rientrare sotto `def`.",
    r"outside loop|not properly in loop": "Questa istruzione ha senso solo dentro un ciclo.",
    r"meant '=='|\| \s*(if|elif|while)\b[^(]*[^=!<>]=[^=<>]": "Un solo `=` assegna un valore: per "
    "confrontare ne servono due.",
    r"\| .*(=<|=>|=!|<>)": "I confronti si scrivono `<=`, `>=` e `!=`.",
    r"\| .*(&&|\|\|)": "In Python «e» e «o» si scrivono `and` e `or`.",
    r"\| .*\w(\+\+|--)\s*($|[;)])": "Python non ha `++` né `--`: si scrive `+= 1` oppure `-= 1`.",
    r"\| \s*else\s+if\b": "In Python «altrimenti, se» si scrive `elif`.",
    r"\| \s*else\s+\S.*:": "Dopo `else` non va una condizione: per quella c'è `elif`.",
    r"expected ':'|\| \s*(def|if|elif|for|while)\b[^:]*$": "Mancano i due punti alla fine della "
    "riga.",
    r"expected 'else'": "Un `if` dentro un'espressione vuole anche il suo `else`; in una lista "
    "costruita con `for`, il filtro va in fondo.",
    r"invalid decimal literal": "Un numero è attaccato a delle lettere. Scrivi solo il numero; se "
    "è un prodotto, serve `*`.",
    r"forgot a comma": "Fra due valori manca qualcosa: una virgola, un operatore o una parentesi.",
}
UNREADABLE = "Python non riesce a leggere questa riga: controlla parentesi, virgolette e operatori."


def failure_of(error: SyntaxError, source: str) -> Call:
    if error.msg == "incomplete input":  # IPython's way of compiling hides what is left open
        try:
            ast.parse(source)
        except SyntaxError as plainer:
            error = plainer
    number, lines = error.lineno or 1, source.splitlines() or [""]
    line = lines[min(number, len(lines)) - 1]
    seen = f"{error.msg} | {line}"
    meaning = next((text for sign, text in MEANINGS.items() if re.search(sign, seen)), UNREADABLE)
    start = (error.offset or 1) - 1
    end = (error.end_offset or 0) - 1 if error.end_lineno == number else len(line)
    place = place_in(line, number, start, max(end, start + 1))
    return Call(error=f"{type(error).__name__}: {error.msg}", place=place, meaning=meaning)
