"""The slips that the search tries to undo, as rewrite rules under what the learner is told.

A line is `cost: pattern -> replacement`, or `<->` for both ways. The lower the cost, the likelier
the slip. In a pattern `A`, `B`, `C` and `D` stand for any expression, and the names of `sorts.py`
for one that had such a value. In a replacement `SOME_X` is each variable of sort `X` in turn.
"""

WRONG_FUNCTION = "Qui serve un'altra funzione, o un altro metodo."
OFF_BY_ONE = "Qui il conto è sbagliato di uno."
SURPLUS = "In questa espressione c'è qualcosa di troppo."
IN_PLACE = "Questo metodo modifica l'oggetto stesso e restituisce `None`."
BROAD_NOTE = "Questo valore non è quello che serve al resto del calcolo."

RULES = {
    "Il confronto sbaglia quando i suoi due lati sono uguali.": """
        1: A < B <-> A <= B
        1: A > B <-> A >= B
        2: A == B <-> A <= B
        2: A == B <-> A >= B""",
    "Il confronto è al contrario.": """
        1: A < B <-> A > B
        1: A <= B <-> A >= B
        1.5: A < B <-> A >= B
        1.5: A <= B <-> A > B
        1.5: A == B <-> A != B
        1.5: A in B <-> A not in B
        1.5: A is B <-> A is not B""",
    "Il confronto non è quello adatto a questi valori.": """
        1: A is B -> A == B
        1: A is not B -> A != B
        2: A == B -> A in B
        2: A != B -> A not in B
        2: A in TEXT -> A == TEXT
        2: A not in TEXT -> A != TEXT
        2.5: A == B <-> A < B
        2.5: A == B <-> A > B
        2.5: A != B <-> A < B
        2.5: A != B <-> A > B
        2: A == B -> isinstance(A, B)""",
    "La condizione è rovesciata.": """
        2: not A -> A
        2: ~A -> A
        1.5: MASK -> ~MASK
        2.5: FLAG -> not FLAG
        1.5: A if B else C -> C if B else A""",
    "In una condizione anche 0 conta come falso, al pari di `None`.": """
        1: not A -> A is None
        1.5: TESTED -> TESTED is not None""",
    "Non è così che si chiede se un array è vuoto.": """
        0.8: not ARRAY -> len(ARRAY) == 0
        1: ARRAY == [] -> len(ARRAY) == 0
        1: ARRAY != [] -> len(ARRAY) != 0
        1: ARRAY is None -> len(ARRAY) == 0
        1: ARRAY == None -> len(ARRAY) == 0
        1: ARRAY.any() -> len(ARRAY) > 0
        1: np.any(ARRAY) -> len(ARRAY) > 0
        1.5: TESTED -> len(TESTED) > 0""",
    "«E» e «o» sono scambiati.": """
        1.5: A & B <-> A | B""",
    "`and`, `or` e `not` non lavorano elemento per elemento.": """
        1: MASK and B -> MASK & B
        1: MASK or B -> MASK | B
        1: not MASK -> ~MASK
        2: A < B < C -> (A < B) & (B < C)""",
    "Qui serve un solo sì o no, e ce n'è uno per elemento.": """
        2: MASK -> MASK.all()
        2: MASK -> MASK.any()
        2: MASK -> MASK.sum()""",
    "L'operazione non è quella giusta.": """
        1: A + B <-> A - B
        1.5: A * B <-> A / B
        2: A + B <-> A * B
        2.5: A - B <-> A / B
        2.5: A + B <-> A / B
        3: A - B <-> A * B
        1: A += B <-> A -= B
        2: A *= B -> A += B
        2: NUMBER + B -> max(NUMBER, B)
        2: max(A, B) -> A + B
        2: A @ B <-> A * B""",
    "Questa divisione perde i decimali.": """
        0.5: A // B -> A / B
        2: A % B -> A / B""",
    "Qui serve un numero intero.": """
        2: A / B -> A // B
        3: NUMBER -> int(NUMBER)""",
    "Qui si perdono delle cifre.": """
        0.5: round(A, B) -> A
        0.5: round(A) -> A
        0.5: np.round(A, B) -> A
        0.5: A.round(B) -> A
        1: int(A) -> A
        1.5: A.astype(int) -> A""",
    "Questo array ha il tipo del suo modello: se sono interi, i decimali vanno persi.": """
        1: np.zeros_like(A) -> np.zeros(np.shape(A))
        1: np.empty_like(A) -> np.zeros(np.shape(A))""",
    "In Python la potenza si scrive `**`, non `^`.": """
        0.5: A ^ B -> A ** B
        0.4: A + B ^ C -> A + B ** C
        0.4: A - B ^ C -> A - B ** C
        0.6: A * B ^ C -> A * B ** C
        0.6: A / B ^ C -> A / B ** C
        0.4: A ^ B + C -> A ** B + C
        0.4: A ^ B - C -> A ** B - C
        0.4: A ^ B * C -> A ** B * C
        0.4: A ^ B / C -> A ** B / C""",
    "Moltiplicare per 2 non è elevare al quadrato.": """
        1: A * 2 -> A ** 2""",
    "Qui manca un elevamento a potenza, o una radice.": """
        2.5: AMOUNT -> AMOUNT ** 2
        2.5: NUMBER -> np.sqrt(NUMBER)
        2: abs(A) -> A ** 2
        2: np.abs(A) -> A ** 2""",
    "Qui c'è una media, dove serve una somma.": """
        1.2: A.mean(B) -> A.sum(B)
        1.2: A.mean() -> A.sum()""",
    "Un insieme tiene una volta sola i valori uguali, e qui servono tutti.": """
        1.2: {A for B in C} -> [A for B in C]
        1.2: {A for B in C if D} -> [A for B in C if D]
        1.6: set(SEQUENCE) -> list(SEQUENCE)""",
    "Così un testo viene spezzato nelle sue lettere.": """
        0.8: set(TEXT) -> {TEXT}
        0.8: list(TEXT) -> [TEXT]
        0.8: A += TEXT -> A = A + [TEXT]""",
    "Ordinati da soli, questi valori non corrispondono più a quelli degli altri array.": """
        1: np.sort(ARRAY) -> ARRAY
        1: sorted(ARRAY) -> ARRAY""",
    "Queste sono posizioni: servono i valori che stanno in quelle posizioni.": """
        1: np.argwhere(MASK) -> SOME_ARRAY[MASK]
        1: np.flatnonzero(MASK) -> SOME_ARRAY[MASK]
        1: np.where(MASK)[0] -> SOME_ARRAY[MASK]""",
    "Qui c'è un segno sbagliato.": """
        1: -A -> A
        2: AMOUNT -> -AMOUNT""",
    "Qui i valori negativi vanno persi.": """
        0.9: abs(A) -> A
        0.9: np.abs(A) -> A
        0.9: max(A, 0) -> A
        0.9: max(0, A) -> A
        0.9: np.maximum(A, 0) -> A""",
    "I due termini sono scambiati.": """
        1: A - B -> B - A
        1: A / B -> B / A
        2: A ** B -> (1.0 * B) ** A
        2: LIST + B -> B + LIST
        1.5: A[B, C] -> A[C, B]
        2: A[B][C] -> A[C][B]
        2.5: A[B] -> B[A]
        2: A in B -> B in A""",
    "Qui un termine entra con il segno sbagliato: guarda i segni e le parentesi.": """
        0.8: A - B + C <-> A - (B + C)""",
    "Le operazioni non avvengono nell'ordine che serve: dipende dalle parentesi.": """
        0.8: A + B / C <-> (A + B) / C
        0.8: A - B / C <-> (A - B) / C
        0.8: A / B + C <-> A / (B + C)
        0.8: A / B - C <-> A / (B - C)
        0.8: A / B * C <-> A / (B * C)
        0.8: A * B + C <-> A * (B + C)
        0.8: A + B * C <-> (A + B) * C
        0.8: A - B * C <-> (A - B) * C
        0.8: A * B - C <-> A * (B - C)
        0.8: A / B ** C <-> (A / B) ** C
        0.8: A - B ** C <-> (A - B) ** C
        0.8: -A + B -> -(A + B)
        0.8: A(B) ** C <-> A(B ** C)
        0.8: A.sum() ** C -> (A ** C).sum()
        0.8: SUMMING(B - C) <-> B - SUMMING(C)
        1: SUMMING(ARRAY) * C -> SUMMING(ARRAY * C)
        1: A(B == C) <-> A(B) == C
        0.8: A or B and C <-> (A or B) and C
        0.8: A and B or C <-> A and (B or C)
        0.5: A == B & C == D -> (A == B) & (C == D)
        0.5: A == B | C == D -> (A == B) | (C == D)
        1: not A and B -> not (A and B)
        1: A(max(B, C)) -> max(A(B), A(C))
        1: ~A <= B -> ~(A <= B)""",
    OFF_BY_ONE: """
        0.9: A + 1 -> A
        0.9: A - 1 -> A
        2: WHOLE -> WHOLE + 1
        2: WHOLE -> WHOLE - 1
        1: range(1, A) <-> range(A)
        1.5: A[1:] -> A
        1.5: A[:-1] -> A
        2.5: SEQUENCE -> SEQUENCE[:-1]
        2.5: SEQUENCE -> SEQUENCE[1:]""",
    "Questa non è la parte giusta della sequenza.": """
        1.5: A[:B] <-> A[B:]
        1.5: A[:B] <-> A[:-B]
        1.5: A[B:] <-> A[-B:]
        1.5: A[:B] <-> A[-B:]
        1.5: A[B:] <-> A[:-B]
        2: A[B] <-> A[:B]
        2: A[B:C] -> A[:C]
        2: A[B] -> A[B:]""",
    "Righe e colonne sono scambiate.": """
        1: MATRIX[B] -> MATRIX[:, B]
        1: A[:, B] -> A[B]
        1: A[B, :] -> A[:, B]
        2: MATRIX -> MATRIX.T""",
    "Qui il numero delle righe è confuso con quello delle colonne.": """
        1: len(MATRIX) -> MATRIX.shape[1]
        1: A.shape[0] <-> A.shape[1]""",
    "Due liste di indici nella stessa parentesi vengono accoppiate elemento per elemento.": """
        1.5: A[B, C] -> A[B][:, C]""",
    "Due parentesi quadre di seguito non equivalgono a due indici nella stessa.": """
        1.5: A[B][C] -> A[B, C]""",
    "Con una lista fra le prime parentesi nasce una copia temporanea, e il valore finisce lì.": """
        1: A[:, LIST][C] = D -> A[C, LIST] = D
        1: A[LIST][:, C] = D -> A[LIST, C] = D
        1: A[MASK][C] = D -> A[MASK, C] = D""",
    "In pandas le parentesi quadre cercano un'etichetta, non una posizione.": """
        1: PANDAS[B] -> PANDAS.iloc[B]""",
    "Così prendi i valori della colonna di pandas, ma le etichette stanno nel suo indice.": """
        1.2: list(PANDAS) -> list(PANDAS.index)
        1.2: PANDAS.tolist() -> PANDAS.index.tolist()
        1.2: PANDAS.values -> PANDAS.index""",
    "Questo è un oggetto di pandas, e più avanti non si comporta come un array NumPy.": """
        1.6: PANDAS -> np.asarray(PANDAS)""",
    "Parentesi tonde e quadre sono scambiate.": """
        1: CONTAINER(B) -> CONTAINER[B]
        1: FUNCTION[B] -> FUNCTION(B)""",
    "Qui la funzione è nominata, ma non chiamata.": """
        0.5: UNCALLED -> UNCALLED()
        2: UNCALLED -> UNCALLED(SOME_ANY)""",
    "Senza dire in base a che cosa, le tuple si confrontano dal primo elemento.": """
        1.3: max(A) -> max(A, key=lambda _: _[-1])
        1.3: min(A) -> min(A, key=lambda _: _[-1])
        1.3: sorted(CONTAINER) -> sorted(CONTAINER, key=lambda _: _[-1])
        1.3: max(A, default=B) -> max(A, default=B, key=lambda _: _[-1])""",
    "Qui va passata la funzione, non il suo risultato.": """
        2: FUNCTION(B) -> FUNCTION""",
    "Qui c'è una chiamata di troppo.": """
        1.5: ANY() -> ANY
        1: A.predict(B) -> A(B)""",
    "Questa è una lista, ma più avanti serve un array NumPy.": """
        1.5: LIST -> np.array(LIST)""",
    "Questi valori vanno prima raccolti in una lista.": """
        1.6: LAZY -> list(LAZY)
        1.6: LAZY -> np.array(list(LAZY))""",
    "Qui c'è un valore solo, dove serve una lista di valori.": """
        2: KEY -> [KEY]""",
    "Qui una lista finisce dentro un'altra lista.": """
        1.5: [LIST] -> LIST""",
    "Qui `+` fonde le due sequenze, che devono restare distinte.": """
        2: SEQUENCE + B -> [SEQUENCE, B]""",
    "Un dizionario, scorso così, dà le sue chiavi.": """
        1: LOOPED_DICT -> LOOPED_DICT.values()
        1.5: LOOPED_DICT -> LOOPED_DICT.items()""",
    "Qui vengono confrontate le chiavi del dizionario, non i loro valori.": """
        1.2: max(DICT) -> max(DICT, key=DICT.get)
        1.2: min(DICT) -> min(DICT, key=DICT.get)
        1.2: sorted(DICT) -> sorted(DICT, key=DICT.get)""",
    "Qui ottieni un valore del dizionario, ma serve la sua chiave.": """
        1.5: max(A.values()) -> max(A, key=A.get)""",
    "Qui ottieni una chiave del dizionario, ma serve il suo valore.": """
        1.5: max(DICT, key=B) -> max(DICT.values())""",
    "Qui c'è una sequenza intera, dove serve un numero solo.": """
        2: SEQUENCE -> len(SEQUENCE)
        2: SEQUENCE -> np.sum(SEQUENCE)
        2: SEQUENCE -> np.mean(SEQUENCE)
        3: SEQUENCE -> max(SEQUENCE)
        3: SEQUENCE -> min(SEQUENCE)""",
    "Qui viene contata la cosa sbagliata.": """
        2: len(A) -> len(set(A))
        2: len(A) -> sum(map(len, A))
        2.5: len(A) -> len(A[0])
        2.5: WHOLE -> len(SOME_SEQUENCE)""",
    "`len` di una maschera conta anche i `False`.": """
        1: len(MASK) -> MASK.sum()""",
    "Questo ciclo scorre le posizioni dove servono i valori, o viceversa.": """
        1.5: range(len(SEQUENCE)) -> SEQUENCE
        1.7: SCANNED -> range(len(SCANNED))
        2: range(SEQUENCE) -> range(len(SEQUENCE))""",
    "Questa è una posizione, e serve il valore che sta in quella posizione.": """
        1.6: A.argmax(B) -> SOME_SEQUENCE[A.argmax(B)]
        1.6: A.argmin(B) -> SOME_SEQUENCE[A.argmin(B)]
        1.6: A.argmax() -> SOME_SEQUENCE[A.argmax()]
        1.6: A.argmin() -> SOME_SEQUENCE[A.argmin()]
        1.6: A.index(B) -> SOME_SEQUENCE[A.index(B)]""",
    "`argsort` dà le posizioni che mettono in ordine, non il posto di ognuno in classifica.": """
        1.5: A.argsort() -> np.argsort(np.asarray(A.argsort()))
        1.5: np.argsort(A) -> np.argsort(np.asarray(np.argsort(A)))""",
    BROAD_NOTE: """
        2: ARRAY -> list(ARRAY)
        2: DICT -> list(DICT)
        2: DICT -> list(DICT.values())
        2: A + B -> A + [B]
        2: str(A) -> A
        2: [A] -> A
        2: WHOLE -> range(WHOLE)
        2.2: A[WHOLE] -> WHOLE
        2.5: WHOLE -> SOME_SEQUENCE[WHOLE]
        2.5: LIST -> tuple(LIST)
        2.5: SEQUENCE -> enumerate(SEQUENCE)
        2.5: SEQUENCE -> SEQUENCE[0]
        2.5: SEQUENCE -> SEQUENCE[1]
        2.5: SEQUENCE -> SEQUENCE[SOME_MASK]
        3: SEQUENCE -> SEQUENCE[-1]
        3: SEQUENCE -> SEQUENCE[~SOME_MASK]
        3: CONTAINER -> CONTAINER[SOME_KEY]
        3: DICT -> DICT[SOME_WORD]
        3: PANDAS -> PANDAS[SOME_LIST]
        3: ANY -> [ANY]""",
    "Qui i valori non sono nell'ordine che serve.": """
        2: CONTAINER -> sorted(CONTAINER)
        2: ARRAY -> np.sort(ARRAY)
        2.5: SEQUENCE -> SEQUENCE[::-1]
        1.5: A[::-1] -> A""",
    "Qui i valori ripetuti vanno presi una volta sola.": """
        2: SEQUENCE -> np.unique(SEQUENCE)
        1.5: np.sort(A) -> np.unique(A)
        1.5: sorted(A) -> sorted(set(A))""",
    "Qui i dati non vengono copiati: restano gli stessi, e ogni modifica si vede ovunque.": """
        1.2: SHARED -> _deepcopy(SHARED)
        1.2: ARRAY[:] -> _deepcopy(ARRAY)""",
    "`*` ripete gli elementi della lista senza copiarli: se ne cambia uno, cambiano tutti.": """
        1: [LIST] * B -> [_deepcopy(LIST) for _ in range(B)]""",
    "Questa copia è superficiale: le liste e i dizionari che contiene restano in comune.": """
        1.1: A.copy() -> _deepcopy(A)
        1.1: A.copy(B) -> _deepcopy(B)
        1.1: dict(DICT) -> _deepcopy(DICT)
        1.1: {**DICT} -> _deepcopy(DICT)
        1.1: LIST[:] -> _deepcopy(LIST)""",
    "Questa istruzione modifica la sequenza stessa, invece di crearne una nuova.": """
        1.2: A += LIST -> A = A + LIST
        1.2: A.sort() ; -> A = np.sort(A)
        1.2: A.sort() ; -> A = sorted(A)""",
    "I due nomi indicano lo stesso oggetto: ciò che aggiungi all'uno finisce anche nell'altro.": """
        0.5: A = B = CONTAINER -> A, B = CONTAINER, _deepcopy(CONTAINER)""",
    "Questa lista cambia mentre il ciclo la scorre, e così alcuni elementi vengono saltati.": """
        0.5: SCANNED -> SCANNED[:]""",
    "Il valore precedente viene sostituito, invece di accumularsi.": """
        1: A = AMOUNT -> A += AMOUNT
        1: A = +B -> A += B
        1: A = -B -> A -= B
        2: A = LIST -> A = A + LIST
        2: A = B -> A.append(B)""",
    "Qui il valore si accumula, invece di essere sostituito.": """
        2: A += B -> A = B""",
    "Il risultato di questa riga non viene conservato.": """
        0.5: A == B ; -> A = B
        0.5: A + B ; -> A += B
        2: UNUSED ; -> SOME_ANY = UNUSED""",
    "Questo risultato non viene restituito.": """
        1: UNUSED ; -> return UNUSED
        1: print(A) ; -> return A""",
    IN_PLACE: """
        0.5: A.sort() -> sorted(A)
        1: A.append(B) -> A + [B]
        1: A.add(B) -> A | {B}""",
    "Qui il ciclo si interrompe, o prosegue, quando non dovrebbe.": """
        1: break <-> continue
        2: return A -> continue
        2: continue -> pass
        2: break -> pass""",
    "Qui può arrivare uno zero, che va trattato a parte.": """
        1.2: A / NUMBER -> (A / NUMBER if NUMBER else 0)
        1.2: np.log2(A) -> np.log2(A + (A == 0))
        1.2: A.log2(NUMBER) -> A.log2(NUMBER or 1)
        1.2: A.log(NUMBER, B) -> A.log(NUMBER or 1, B)""",
    "Qui può arrivare `None`, che va trattato a parte.": """
        1: NONE - B -> (None if NONE is None else NONE - B)
        1: NONE <= B -> NONE is not None and NONE <= B
        1: NONE < B -> NONE is not None and NONE < B
        1: A >= NONE -> NONE is not None and A >= NONE
        1: A > NONE -> NONE is None or A > NONE
        1: A < NONE -> NONE is None or A < NONE""",
    "Il logaritmo non è nella base che serve.": """
        0.5: A.log(B) <-> A.log2(B)
        0.5: A.log10(B) -> A.log2(B)
        1: log(A) -> np.log2(A)""",
    "Il logaritmo non è nella base che serve, e per NumPy il secondo argomento non è la base.": """
        1: A.log(B, C) -> A.log2(B)""",
    "Qui il conto non è completo: manca un fattore, o un termine.": """
        3: AMOUNT -> 1 - AMOUNT
        3: AMOUNT -> AMOUNT / len(SOME_SEQUENCE)
        3: AMOUNT -> AMOUNT / SOME_NUMBER
        3: AMOUNT -> AMOUNT * SOME_AMOUNT
        3.5: AMOUNT -> AMOUNT * len(SOME_SEQUENCE)
        3.5: AMOUNT -> AMOUNT / 2
        3.5: AMOUNT -> AMOUNT * 2
        3.5: AMOUNT -> SOME_NUMBER - AMOUNT
        3.5: AMOUNT -> AMOUNT - SOME_NUMBER
        3.5: AMOUNT -> AMOUNT + SOME_NUMBER
        3.5: AMOUNT -> abs(AMOUNT)
        3: ARRAY -> ARRAY / np.sum(ARRAY)
        3: LIST -> LIST + [SOME_ANY]
        3: LIST -> LIST + SOME_LIST""",
}

SIBLINGS = [
    (1, "min max", "Minimo e massimo sono scambiati."),
    (1, "argmin argmax", "Minimo e massimo sono scambiati."),
    (1, "idxmin idxmax", "Minimo e massimo sono scambiati."),
    (1.7, "sum mean", "Somma e media sono scambiate."),
    (1.2, "any all", "«Almeno uno» e «tutti» sono scambiati."),
    (1.2, "append extend", "`append` aggiunge un elemento, `extend` quelli di una lista."),
    (1.2, "loc iloc", "`loc` cerca etichette, e include l'estremo finale; `iloc` cerca posizioni."),
    (1.2, "head tail", "Le prime righe e le ultime sono scambiate."),
    (1.2, "keys values items", "Chiavi, valori e coppie del dizionario sono scambiati."),
    (1.5, "mean median", "Qui la media è confusa con la mediana."),
    (1.5, "std var", "Deviazione standard e varianza sono scambiate."),
    (1.5, "max argmax", "Il valore più alto e la sua posizione sono scambiati."),
    (1.5, "min argmin", "Il valore più basso e la sua posizione sono scambiati."),
    (1.5, "sort argsort", "I valori in ordine e le loro posizioni sono scambiati."),
    (1.5, "sort_values sort_index", "L'ordine dei valori e quello dell'indice sono scambiati."),
    (1.5, "transform fit_transform", "Il codificatore deve imparare una volta sola, dal train."),
    (1.5, "is_numeric_dtype is_integer_dtype", "Non tutti i numeri sono interi."),
    (1.5, "is_object_dtype is_string_dtype", "In pandas il testo non è sempre di tipo `object`."),
    (1.8, "unique nunique count", WRONG_FUNCTION),
    (1.8, "zeros ones", WRONG_FUNCTION),
    (2, "sum len max", WRONG_FUNCTION),
    (2, "list set sorted", WRONG_FUNCTION),
    (2, "size shape", WRONG_FUNCTION),
]
"""Functions and methods that get taken for each other: a cost, their names, and a note."""

_REDUCTIONS = "sum mean min max std var argmin argmax any all sort"
_AXIS = "Qui va detto lungo quale asse lavorare: le righe o le colonne."
_ORDER = "Qui l'ordine è al contrario."
_DTYPE = "Il tipo di questo array non può contenere tutti i valori che ci metti."

OPTIONS = [
    ("axis=1", f"{_REDUCTIONS} drop concat concatenate", _AXIS),
    ("axis=0", f"{_REDUCTIONS} unique", _AXIS),
    (
        "ddof=1",
        "std var",
        "Così NumPy divide per il numero dei valori, ma qui serve quel numero meno 1.",
    ),
    (
        "ddof=0",
        "std var",
        "Così pandas divide per il numero dei valori meno 1, ma qui il «meno 1» non va.",
    ),
    ("drop=True", "reset_index", "Così il vecchio indice diventa una colonna in più."),
    ("shuffle=False", "train_test_split", "Così le righe vengono mescolate prima di dividerle."),
    ("reverse=True", "sorted sort", _ORDER),
    ("ascending=False", "sort_values", _ORDER),
    ("return_counts=True", "unique", "Così ottieni solo i valori distinti, senza i conteggi."),
    ("normalize=True", "value_counts", "Così ottieni i conteggi, non le proporzioni."),
    ("dtype=object", "array empty zeros full", _DTYPE),
    ("dtype=float", "array zeros", _DTYPE),
    ("default=0", "max min", "Qui può arrivare una sequenza vuota."),
    ("base=2", "entropy", "Il logaritmo non è nella base che serve."),
    ("handle_unknown='ignore'", "OneHotEncoder", "Possono arrivare categorie mai viste."),
]
"""An option, the functions that may lack it, and a note."""
