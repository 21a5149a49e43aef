"""The messages of Python, NumPy, pandas and scikit-learn, in Italian.

Each sentence says only what the message itself proves.
"""

import re

TYPES = {
    "int": "un numero intero",
    "integer": "un numero intero",
    "int64": "un numero intero",
    "float": "un numero decimale",
    "float64": "un numero decimale",
    "bool": "un valore di verità",
    "str": "un testo",
    "str_": "un testo",
    "list": "una lista",
    "tuple": "una tupla",
    "set": "un insieme",
    "dict": "un dizionario",
    "Counter": "un `Counter`",
    "dict_keys": "l'elenco delle chiavi di un dizionario",
    "dict_values": "l'elenco dei valori di un dizionario",
    "dict_items": "l'elenco delle coppie di un dizionario",
    "NoneType": "`None`",
    "ellipsis": "il segnaposto `...`",
    "ndarray": "un array NumPy",
    "Series": "una colonna di pandas",
    "DataFrame": "una tabella di pandas",
    "function": "una funzione",
    "Tool": "una funzione",
    "method": "un metodo non chiamato, senza le parentesi",
    "builtin_function_or_method": "una funzione non chiamata, senza le parentesi",
    "generator": "un generatore, che non è ancora una lista",
}

_TYPE = r"'(?:\w+\.)*(?P<{}>\w+)'"
_A, _B = _TYPE.format("a"), _TYPE.format("b")
_TRUTH = "truth value of an? "
_WHOLE_ARRAY = "un intero array, che non è né vero né falso"

# The first pattern that matches "message | failing code" gives the meaning. In a sentence
# {a} and {b} are types, and {x} and {y} any other text.
MEANINGS = {
    rf"{_TRUTH}.*\| .*\b(and|or)\b": f"Una condizione riceve {_WHOLE_ARRAY}. `and` e `or` "
    "uniscono due valori soli; elemento per elemento si usano `&` e `|`, con ogni confronto fra "
    "parentesi.",
    rf"{_TRUTH}.*\| .*[&|]": f"Una condizione riceve {_WHOLE_ARRAY}. `&` e `|` vengono calcolati "
    "prima dei confronti, se questi non sono fra parentesi.",
    rf"{_TRUTH}.*\| .*\bnot\b(?! in)": f"`not` riceve {_WHOLE_ARRAY}. Per sapere se è vuoto "
    "guarda la sua lunghezza; per rovesciare una maschera c'è `~`.",
    _TRUTH: f"Qui serve una sola risposta, sì o no, e arriva {_WHOLE_ARRAY}.",
    r"xor|for \^": "In Python la potenza si scrive `**`, non `^`.",
    r"bitwise_(and|or)|for [&|]|'r(and|or)_'": "`&` e `|` vengono calcolati prima dei confronti: "
    "ogni confronto va fra parentesi, e ai due lati devono esserci valori di verità.",
    r"RecursionError": "Richiama sé stessa senza fine: manca un caso in cui fermarsi, oppure il "
    "problema non diventa più piccolo.",
    r"ZeroDivisionError": "Qui il denominatore vale zero.",
    r"math domain error|expected a (positive|nonnegative) input": "Chiede il logaritmo, o la "
    "radice, di un numero che non ne ha: zero, oppure negativo.",
    rf"operand type\(s\) for (?P<x>\S+?)( or pow\(\))?: {_A} and {_B}": "L'operazione `{x}` non "
    "si può fare fra {a} e {b}.",
    rf"operand type for (unary )?(?P<x>\S+): {_A}": "L'operazione `{x}` non si può fare su {a}.",
    rf"'(?P<x>\S+)' not supported between instances of {_A} and {_B}": "Il confronto `{x}` non si "
    "può fare fra {a} e {b}.",
    rf"multiply sequence by non-int of type {_A}": "Moltiplica una lista, o un testo, per {a}. I "
    "conti elemento per elemento si fanno con gli array NumPy.",
    r'can only concatenate (?P<a>\w+) \(not "(\w+\.)*(?P<b>\w+)"\)': "Con `+` non si possono "
    "unire {a} e {b}.",
    r"'numpy.ndarray' object has no attribute '(?P<x>\w+)'": "Un array NumPy non ha `.{x}`: "
    "forse è un metodo delle liste o di pandas.",
    r"module '(?P<y>[\w.]+)' has no attribute '(?P<x>\w+)'": "In `{y}` non esiste `{x}`.",
    rf"{_A} object has no attribute '(?P<x>\w+)'": "Chiede `.{x}` a qualcosa che non ce l'ha: {a}.",
    rf"{_A} object is not callable": "Usa come funzione {a}.",
    rf"{_A} object is not subscriptable": "Mette le parentesi quadre dopo qualcosa che non ha "
    "posizioni né chiavi: {a}.",
    rf"{_A} object does not support item": "Prova a cambiare un elemento di qualcosa che non lo "
    "permette: {a}.",
    rf"{_A} object is not iterable": "Prova a scorrere gli elementi di qualcosa che non ne ha: "
    "{a}.",
    rf"type {_A} (has no len|is not (a container or )?iterable)": "Tratta come una sequenza {a}.",
    r"unsized object|0-d array|index to scalar": "Tratta come un array un valore solo.",
    r"non-iterable (\w+\.)*(?P<a>\w+) object": "Vuole ricavare più valori da uno solo: {a}.",
    r"(too many|not enough) values to unpack \(expected (?P<x>\d+)": "A sinistra ci sono {x} "
    "nomi, e a destra un numero diverso di valori.",
    rf"unhashable type: {_A}": "Usa come chiave, o mette in un insieme, {a}: lì può stare solo un "
    "valore che non cambia, come un numero, un testo o una tupla.",
    rf"{_A} object cannot be interpreted as an integer": "Serve un numero intero, e arriva {a}.",
    r"(?P<a>list|tuple) indices must be .* not tuple": "Usa due indici, come in una matrice NumPy, "
    "su {a}.",
    r"(?P<a>list|tuple) indices must be .* not (\w+\.)*(?P<b>\w+)": "Fra le parentesi quadre di "
    "{a} va un numero intero, e arriva {b}.",
    r"string indices": "Cerca una chiave dentro un testo, come se fosse un dizionario.",
    r"scalar arrays can be converted to a scalar index": "Usa un array dove va un solo indice: "
    "maschere ed elenchi di posizioni valgono per gli array NumPy, non per le liste.",
    r"(length-1|size-1|0-dimensional) arrays|array of size 1": "Passa un intero array a una "
    "funzione che vuole un numero solo, come `float` o quelle di `math`.",
    r"boolean index did not match|Item wrong length": "La maschera non ha la stessa lunghezza "
    "dell'array a cui viene applicata.",
    r"only integers, slices|arrays used as indices|slice indices": "Usa come indice qualcosa che "
    "non è un numero intero né una maschera.",
    r"too many indices": "Ci sono più indici che dimensioni nell'array.",
    r"axis (?P<x>-?\d+) is out of bounds": "L'array non ha un asse {x}.",
    r"index (?P<x>-?\d+) is out of bounds .*size (?P<y>\d+)": "Cerca la posizione {x} dove il "
    "numero degli elementi è {y}: le posizioni si contano da 0.",
    r"zero-size array|(empty sequence|is empty)": "Cerca il massimo o il minimo di una sequenza "
    "vuota.",
    r"IndexError": "Cerca un elemento in una posizione che non esiste.",
    r"not found in axis": "Ciò che vuoi togliere non si trova su quell'asse: senza `columns=`, "
    "`drop` cerca fra le righe.",
    r"not in index|are in the \[": "Chiede alla tabella colonne, o righe, che non ha.",
    r"KeyError: (np\.\w+\()?(?P<x>'[^'`]{,40}'|-?\d+)\)? \|": "Cerca `{x}` fra le chiavi di un "
    "dizionario, o fra le etichette di pandas, e non lo trova.",
    r"KeyError": "Cerca una chiave o una colonna che non esiste.",
    r"is not in list|x not in list": "Cerca in una lista un valore che non c'è.",
    r"changed size during iteration": "Aggiunge o toglie elementi mentre li sta scorrendo.",
    r"broadcast|shape mismatch|not aligned|mismatch in its core|inconsistent numbers of samples"
    r"|must have (the )?same|Lengths? must match": "Mette insieme array che hanno lunghezze, o "
    "forme, diverse.",
    r"inhomogeneous shape": "Tratta come un unico array una lista di array di lunghezze diverse: "
    "vanno presi uno alla volta.",
    r"np.sum\(generator\)": "`np.sum` vuole una lista o un array, non un `for` fra tonde.",
    r"could not convert string|Cannot cast array data from dtype\('[<O]|invalid literal"
    r"|did not contain a loop|resolved dtypes|not supported for the input types|Cannot perform "
    r"reduction": "Fa dei conti su valori che non sono numeri.",
    r"no negative elements": "`np.bincount` accetta solo interi non negativi.",
    r"Cannot cast ufunc": "Scrive numeri decimali in un array di interi.",
    r"(?P<x>[\w.]+)\(\) missing \d+ required": "`{x}` viene chiamata senza tutti gli argomenti.",
    r"(?P<x>[\w.]+)\(\) takes .* given": "`{x}` viene chiamata con un numero di argomenti diverso "
    "da quello dei suoi parametri.",
    r"unexpected keyword argument '(?P<x>\w+)'": "La funzione chiamata non ha un parametro `{x}`.",
    r"feature names should match|features, but": "Il modello deve ricevere le stesse colonne, "
    "nello stesso ordine, quando impara e quando prevede.",
    r"Expected (a )?2": "scikit-learn vuole una tabella, a due dimensioni, anche se la colonna è "
    "una sola.",
    r"NotFittedError": "Usa un modello che non è ancora stato addestrato con `fit`.",
    r"'(?P<x>\w+)' parameter of": "Il valore dato a `{x}` non è fra quelli ammessi.",
    r"unknown categories|unseen labels": "Il codificatore incontra una categoria che non aveva "
    "visto quando è stato addestrato.",
    r"identically-labeled": "Confronta due colonne di pandas che hanno indici diversi: qui conta "
    "la posizione, quindi confronta i loro valori come array.",
    r"KeyboardInterrupt": "L'esecuzione è stata interrotta.",
    r"ModuleNotFoundError|ImportError": "Importa qualcosa che qui non c'è.",
}


def meaning_of(error: str, code: str) -> str:
    """Empty for a message that is not listed."""
    seen = f"{' '.join(error.split())} | {code}"
    for sign, sentence in MEANINGS.items():
        if found := re.search(sign, seen):
            words = found.groupdict()
            for key in words.keys() & {"a", "b"}:
                words[key] = TYPES.get(words[key], f"un oggetto di tipo `{words[key]}`")
            return sentence.format(**words)
    return ""
