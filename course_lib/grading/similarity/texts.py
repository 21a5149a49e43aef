"""Prose and code as sets of grams: short runs of tokens, which survive edits elsewhere."""

import builtins
import keyword
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache

WORDS_IN_A_GRAM, CODE_TOKENS_IN_A_GRAM = 3, 5

WORD = re.compile(r"\d+(?:[.,]\d+)?|(?:[^\W_]|[\u0300-\u036f])+")
# Not Python's own tokenizer: wrong code need not be valid, and this is many times faster.
CODE_TOKEN = re.compile(
    r"""
    \"\"\".*?\"\"\" | '''.*?'''
    | \bdef\ \w+\ ?\(.{0,400}?\)(?:\ *->[^:\n]*)?\ *:
    | (?<=\w):\ [A-Za-z][\w.|\[\],\ ]{0,80}?(?=\ =\ )
    | \b(?:from\ [\w.]+\ )?import\ [^\n;]*
    | (?P<comment>\#[^\n]*)
    | (?P<token>
        "[^"\n]*" | '[^'\n]*' | \d+\.?\d* | \.?\w+ | [-+*/<>=!]=|\*\*|//
        | (?<=[\w\]])\( | [^\s,;\\()]
      )\)*
    """,
    re.VERBOSE | re.DOTALL,
)
"""Docstrings, signatures and imports give no token, since they come with the stub; nor do
annotations, commas and the brackets that group, which a copy may lose."""
FIXED_NAMES = {*keyword.kwlist, *dir(builtins)} - {"_"}

Grams = frozenset[int]
Span = tuple[int, int]
Pieces = tuple[tuple[str, bool], ...]
"""A whole text, cut where the marking starts or stops."""


@dataclass(frozen=True)
class Text:
    source: str
    is_code: bool

    @cached_property
    def grams(self) -> Grams:
        """Blind to case, accents and punctuation in prose; to names and comments in code."""
        return frozenset(self._grams_in_order())

    @cached_property
    def wording(self) -> Grams:
        """What renaming hides from `grams`: code as it was typed, and its comments."""
        comments = [comment.strip() for comment, _ in self._lexed if comment]
        words = [_plain(word) for word in WORD.findall(" ".join(comments))]
        runs = (*self._typed_in_order(), *_runs(words, WORDS_IN_A_GRAM))
        return frozenset((*runs, *map(hash, comments)))

    def marked(self, shared: Set[int]) -> Pieces:
        """With every gram and comment of `shared` marked."""
        if self.is_code:
            found = list(CODE_TOKEN.finditer(self.source))
            tokens = [match.span() for match in found if match["token"]]
            spans = [m.span() for m in found if m["comment"] and hash(m[0].strip()) in shared]
        else:
            tokens, spans = [match.span() for match in WORD.finditer(self.source)], []
        length = CODE_TOKENS_IN_A_GRAM if self.is_code else WORDS_IN_A_GRAM
        grams = (*enumerate(self._grams_in_order()), *enumerate(self._typed_in_order()))
        starts = {start for start, gram in grams if gram in shared}
        spans += [(tokens[k][0], tokens[k + length - 1][1]) for k in starts]
        return pieces(self.source, spans)

    @cached_property
    def _lexed(self) -> list[tuple[str, str]]:
        return CODE_TOKEN.findall(self.source) if self.is_code else []

    def _typed_in_order(self) -> Iterator[int]:
        typed = [f" {token}" for _, token in self._lexed if token]  # never equal to a shape
        return _runs(typed, CODE_TOKENS_IN_A_GRAM)

    def _grams_in_order(self) -> Iterator[int]:
        if self.is_code:
            shapes = [_shape(token) for _, token in self._lexed if token]
            return _runs(shapes, CODE_TOKENS_IN_A_GRAM)
        return _runs(list(map(_plain, WORD.findall(self.source))), WORDS_IN_A_GRAM)


def pieces(source: str, spans: Iterable[Span]) -> Pieces:
    marks = bytearray(len(source))
    for start, end in spans:
        marks[start:end] = b"\1" * (end - start)
    runs = re.finditer(b"\0+|\1+", marks)
    return tuple((source[run.start() : run.end()], bool(marks[run.start()])) for run in runs)


def _runs(tokens: Sequence[str], length: int) -> Iterator[int]:
    return map(hash, zip(*(tokens[k:] for k in range(length)), strict=False))


@lru_cache(maxsize=50_000)
def _plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold().replace(",", "."))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=50_000)
def _shape(token: str) -> str:
    if token.isidentifier():
        return token if token in FIXED_NAMES else "name"
    return token.removesuffix(".0").replace("'", '"')
