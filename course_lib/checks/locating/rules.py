"""The slips that the search tries to undo, as rewrite rules under what the learner is told.

A line is `cost: pattern -> replacement`, or `<->` for both ways. The lower the cost, the likelier
the slip. In a pattern `A`, `B`, `C` and `D` stand for any expression, and the names of `sorts.py`
for one that had such a value. In a replacement `SOME_X` is each variable of sort `X` in turn.
"""

WRONG_FUNCTION = "Qui serve un'altra funzione, o un altro metodo."
WRONG_VARIABLE = "Qui serve un'altra delle tue variabili."
OFF_BY_ONE = "Qui il conto è sfasato di uno: controlla da dove si parte e dove ci si ferma."
BROAD_NOTE = "Questo valore non è quello che serve al resto del calcolo."

RULES = {
    "Il confronto sbaglia quando i due valori sono uguali.": """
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
        1: not ARRAY -> len(ARRAY) == 0
        1: ARRAY == [] -> len(ARRAY) == 0
        1: ARRAY != [] -> len(ARRAY) != 0
        1: ARRAY is None -> len(ARRAY) == 0
        1: ARRAY == None -> len(ARRAY) == 0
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
        1.5: A.astype(int) -> A
        1.5: np.zeros_like(A) -> np.zeros(np.shape(A))""",
    "La potenza non è scritta come la vuole Python.": """
        0.5: A ^ B -> A ** B
        0.4: A + B ^ C -> A + B ** C
        0.4: A - B ^ C -> A - B ** C
        0.6: A * B ^ C -> A * B ** C
        0.6: A / B ^ C -> A / B ** C
        0.4: A ^ B + C -> A ** B + C
        0.4: A ^ B - C -> A ** B - C
        0.4: A ^ B * C -> A ** B * C
        0.4: A ^ B / C -> A ** B / C
        1: A * 2 -> A ** 2""",
    "Qui manca un elevamento a potenza, o una radice.": """
        2.5: AMOUNT -> AMOUNT ** 2
        2.5: NUMBER -> np.sqrt(NUMBER)
        2: abs(A) -> A ** 2
        2: np.abs(A) -> A ** 2""",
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
        2: A ** B -> B ** A
        2: LIST + B -> B + LIST
        1.5: A[B, C] -> A[C, B]
        2: A[B][C] -> A[C][B]
        2.5: A[B] -> B[A]
        2: A in B -> B in A""",
    "Le operazioni non avvengono nell'ordine che intendi: guarda le parentesi.": """
        0.8: A - B + C <-> A - (B + C)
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
        1: ~A <= B -> ~(A <= B)""",
    OFF_BY_ONE: """
        1: A + 1 -> A
        1: A - 1 -> A
        2: WHOLE -> WHOLE + 1
        2: WHOLE -> WHOLE - 1
        1: range(1, A) <-> range(A)
        1.5: A[1:] -> A
        1.5: A[:-1] -> A
        2.5: SEQUENCE -> SEQUENCE[:-1]
        2.5: SEQUENCE -> SEQUENCE[1:]""",
    "Qui prendi la parte sbagliata della sequenza.": """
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
        1: len(MATRIX) -> MATRIX.shape[1]
        1: A.shape[0] <-> A.shape[1]
        2: MATRIX -> MATRIX.T""",
    "Due indici nella stessa parentesi non scelgono le righe e poi le colonne.": """
        1.5: A[B, C] -> A[B][:, C]
        1.5: A[B][C] -> A[B, C]""",
    "In pandas le parentesi quadre cercano un'etichetta, non una posizione.": """
        1: PANDAS[B] -> PANDAS.iloc[B]""",
    "Questo è un oggetto di pandas, e più avanti non si comporta come un array NumPy.": """
        1.6: PANDAS -> np.asarray(PANDAS)""",
    "Parentesi tonde e quadre sono scambiate.": """
        1: CONTAINER(B) -> CONTAINER[B]
        1: FUNCTION[B] -> FUNCTION(B)""",
    "Qui la funzione è nominata, ma non chiamata.": """
        0.5: UNCALLED -> UNCALLED()
        2: UNCALLED -> UNCALLED(SOME_ANY)""",
    "Senza dire in base a che cosa, le tuple si confrontano dal primo elemento.": """
        1.3: max(CONTAINER) -> max(CONTAINER, key=lambda _: _[-1])
        1.3: min(CONTAINER) -> min(CONTAINER, key=lambda _: _[-1])
        1.3: sorted(CONTAINER) -> sorted(CONTAINER, key=lambda _: _[-1])
        1.3: max(CONTAINER, default=B) -> max(CONTAINER, default=B, key=lambda _: _[-1])""",
    "Qui c'è una chiamata di troppo.": """
        1.5: A() -> A
        2: FUNCTION(B) -> FUNCTION
        1: A.predict(B) -> A(B)""",
    "Questo valore non è del tipo che serve al passaggio successivo.": """
        1.5: LIST -> np.array(LIST)
        2: ARRAY -> list(ARRAY)
        2: DICT -> list(DICT)
        2: LAZY -> list(LAZY)
        2: LAZY -> np.array(list(LAZY))
        2.5: LIST -> tuple(LIST)
        2.5: TEXT -> [TEXT]
        3: ANY -> [ANY]
        1.5: [A] -> A
        2: SEQUENCE + B -> [SEQUENCE, B]
        2: A + B -> A + [B]
        2: str(A) -> A""",
    "Di un dizionario qui prendi le chiavi, o i valori, ma serve altro.": """
        1: DICT -> DICT.values()
        1.5: DICT -> DICT.items()
        2: DICT -> list(DICT.values())
        1.5: max(DICT) -> max(DICT, key=DICT.get)
        1.5: min(DICT) -> min(DICT, key=DICT.get)
        1.5: sorted(DICT) -> sorted(DICT, key=DICT.get)
        1.5: max(A.values()) -> max(A, key=A.get)
        1.5: max(A, key=B) -> max(A.values())""",
    "Qui usi una sequenza intera, ma serve un numero che la riassume.": """
        2: SEQUENCE -> len(SEQUENCE)
        2: SEQUENCE -> np.sum(SEQUENCE)
        2: SEQUENCE -> np.mean(SEQUENCE)
        3: SEQUENCE -> max(SEQUENCE)
        3: SEQUENCE -> min(SEQUENCE)""",
    "Qui conti la cosa sbagliata.": """
        1.5: len(MASK) -> MASK.sum()
        2: len(A) -> len(set(A))
        2: len(A) -> sum(map(len, A))
        2.5: len(A) -> len(A[0])
        2.5: WHOLE -> len(SOME_SEQUENCE)""",
    "Posizione e valore sono scambiati.": """
        1.5: range(len(SEQUENCE)) <-> SEQUENCE
        2: range(SEQUENCE) -> range(len(SEQUENCE))
        2: WHOLE -> range(WHOLE)
        2: WHOLE -> SOME_SEQUENCE[WHOLE]
        2: A[WHOLE] -> WHOLE
        2.5: SEQUENCE -> enumerate(SEQUENCE)""",
    BROAD_NOTE: """
        2.5: SEQUENCE -> SEQUENCE[0]
        2.5: SEQUENCE -> SEQUENCE[1]
        3: SEQUENCE -> SEQUENCE[-1]
        2.5: SEQUENCE -> SEQUENCE[SOME_MASK]
        3: SEQUENCE -> SEQUENCE[~SOME_MASK]
        3: CONTAINER -> CONTAINER[SOME_KEY]
        3: DICT -> DICT[SOME_WORD]
        3: PANDAS -> PANDAS[SOME_LIST]""",
    "Qui i valori non sono nell'ordine che serve.": """
        2: CONTAINER -> sorted(CONTAINER)
        2: ARRAY -> np.sort(ARRAY)
        2.5: SEQUENCE -> SEQUENCE[::-1]
        1.5: A[::-1] -> A""",
    "Qui i valori ripetuti vanno presi una volta sola.": """
        2: SEQUENCE -> np.unique(SEQUENCE)
        1.5: np.sort(A) -> np.unique(A)
        1.5: sorted(A) -> sorted(set(A))""",
    "Qui non nasce una copia: chi modifica l'uno modifica anche l'altro.": """
        1.2: SHARED -> _deepcopy(SHARED)
        1.2: A.copy() -> _deepcopy(A)
        1.5: A[:] -> _deepcopy(A)
        1: [LIST] * B -> [_deepcopy(LIST) for _ in range(B)]
        1.5: A += LIST -> A = A + LIST
        1.5: A.append(B) ; -> A = A + [B]
        1.5: A.sort() ; -> A = np.sort(A)
        1.5: A.sort() ; -> A = sorted(A)""",
    "Scorri una lista mentre le togli, o le aggiungi, elementi.": """
        1.1: SCANNED -> list(SCANNED)""",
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
    "Questo metodo lavora sul posto, e restituisce `None`.": """
        0.5: A = A.append(B) -> A.append(B)
        0.5: A = A.sort() -> A.sort()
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
        1: log(A) -> np.log2(A)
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
    (1, "min max"),
    (1, "argmin argmax"),
    (1, "idxmin idxmax"),
    (1.2, "sum mean"),
    (1.2, "any all"),
    (1.2, "append extend"),
    (1.2, "loc iloc"),
    (1.2, "head tail"),
    (1.2, "keys values items"),
    (1.5, "mean median"),
    (1.5, "std var"),
    (1.5, "max argmax"),
    (1.5, "min argmin"),
    (1.5, "sort argsort"),
    (1.5, "unique nunique count"),
    (1.5, "sort_values sort_index"),
    (1.5, "transform fit_transform"),
    (1.5, "zeros ones"),
    (2, "sum len max"),
    (2, "list set sorted"),
    (2, "size shape"),
    (2, "is_numeric_dtype is_integer_dtype"),
    (2, "is_object_dtype is_string_dtype"),
]
"""Functions and methods that get taken for each other, with the cost of trying it."""

KEYWORDS = {
    "Qui conta l'asse lungo cui si lavora.": {
        "axis=1": "sum mean min max std var argmin argmax drop any all sort concat concatenate",
        "axis=0": "sum mean min max std var argmin argmax any all sort unique",
    },
    "A questa chiamata manca un'opzione.": {
        "ddof=1": "std var",
        "ddof=0": "std var",
        "drop=True": "reset_index",
        "reverse=True": "sorted sort",
        "ascending=False": "sort_values",
        "return_counts=True": "unique",
        "normalize=True": "value_counts",
        "dtype=object": "array empty zeros full",
        "dtype=float": "array zeros",
        "default=0": "max min",
        "base=2": "entropy",
        "handle_unknown='ignore'": "OneHotEncoder",
    },
}
"""Each option, with the functions that may lack it."""
