"""Read the tutor's own plain mathematics, such as (1 + √5)/2 or ‖AᵀAx₁‖, into a small tree.

A slash with no space round it is a fraction. Any text at all can be read: what is not
understood stays a row of signs.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

SUPERSCRIPTS, SUBSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿᵏᵀᴴ", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙᵣₐ"
FUNCTIONS = "arccos|cos|log|max|min|det|abs|undefined|P?PMI"
WORDS = r"[A-Z]?[a-z]{3,}|(?<![^ ])(?:of|is|in|to|on|or|as|at|by|if|it)(?= )"
TOKEN = (
    r"(?P<number>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?)(?:e(?P<exponent>-?\d+))?"
    rf"|(?P<word>%s)|(?P<above>[{SUPERSCRIPTS}]+)|(?P<below>[{SUBSCRIPTS}]+)"
    r"|(?P<gap> {2,})|(?P<space>\s)|(?P<letter>[A-Za-zΑ-ω∞])|(?P<sign>.)"
)

Kind = Literal["number", "letter", "word", "sign", "prefix", "space", "gap", "above", "below"]


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str


@dataclass(frozen=True)
class Group:
    """Nodes that belong together, in round brackets if `bracketed`."""

    inside: "Row"
    bracketed: bool = True


@dataclass(frozen=True)
class Fraction:
    top: "Row"
    bottom: "Row"


@dataclass(frozen=True)
class Root:
    inside: "Row"


@dataclass(frozen=True)
class Scripted:
    base: "Node"
    below: "Row" = ()
    above: "Row" = ()


Node = Token | Group | Fraction | Root | Scripted
Row = tuple[Node, ...]
DOT, SLASH, CARET, SURD, OPEN, CLOSE, MINUS = (Token("sign", sign) for sign in "·/^√()−")


def parse(text: str, words: bool = False) -> Row:
    """With `words`, "rate" is a word. Without, it is r·a·t·e, as in a matrix of letters."""
    known = f"{WORDS}|{FUNCTIONS}" if words else FUNCTIONS
    tokens: list[Node] = []
    for found in re.finditer(TOKEN % known, text.replace("-", "−").replace("e−", "e-"), re.ASCII):
        if found["exponent"]:
            ten = Scripted(Token("number", "10"), above=parse(found["exponent"]))
            tokens.append(Group((Token("number", found["number"]), Token("sign", "×"), ten), False))
        else:
            tokens.append(Token(found.lastgroup, found[0].replace("-", "−")))  # type: ignore[arg-type]
    return _row(tokens[::-1], nested=False)


def is_tall(row: Row) -> bool:
    """Do brackets round this have to grow?"""
    return any(
        isinstance(node, Fraction)
        or (isinstance(node, Group | Root) and is_tall(node.inside))
        or (isinstance(node, Scripted) and is_tall((node.base,)))
        for node in row
    )


def _row(ahead: list[Node], nested: bool) -> Row:
    """Read up to the closing bracket. `ahead` is reversed, so the next token is its last."""
    row: list[Node] = []
    while ahead and not (nested and ahead[-1] == CLOSE):
        if ahead[-1] == SLASH and row and _is_factor(row[-1]) and _opens_factor(ahead[-2:-1]):
            ahead.pop()
            top: list[Node] = []
            while row and (_is_factor(row[-1]) or row[-1] == DOT):
                top.insert(0, row.pop())
            row.append(Fraction(_bare(*top), _bare(_scripted(ahead))))
        elif ahead[-1] == MINUS and _starts_afresh(row):
            row.append(Token("prefix", "−"))
            ahead.pop()
        else:
            node = _scripted(ahead)
            if isinstance(node, Group) and SLASH in row[-2:]:
                node = Group(node.inside)  # 1 / 2e-7 needs brackets as 1 / (2 × 10⁻⁷)
            row.append(node)
    # Signs bring their own spacing, so a space matters only beside a word.
    return tuple(
        node
        for i, node in enumerate(row)
        if _kind(node) != "space" or _parts_words(row[max(i - 1, 0) : i + 2])
    )


def _scripted(ahead: list[Node]) -> Node:
    base = _atom(ahead)
    scripts: dict[str, Row] = {}
    while ahead:
        token = ahead[-1]
        if isinstance(token, Token) and token.kind in {"above", "below"} - scripts.keys():
            scripts[token.kind] = parse(unicodedata.normalize("NFKC", token.text))
            ahead.pop()
        elif token == CARET and "above" not in scripts and _opens_factor(ahead[-2:-1]):
            ahead.pop()
            scripts["above"] = _bare(_atom(ahead))
        else:
            break
    if scripts and isinstance(base, Group):
        base = Group(base.inside)  # the square of 2 × 10⁻⁷ needs brackets
    return Scripted(base, **scripts) if scripts else base


def _atom(ahead: list[Node]) -> Node:
    node = ahead.pop()
    if node == SURD and _opens_factor(ahead[-1:]):
        return Root(_bare(_atom(ahead)))
    if node == OPEN and CLOSE in ahead:
        inside = _row(ahead, nested=True)
        del ahead[-1:]
        return Group(inside)
    return node


def _bare(*row: Node) -> Row:
    """A fraction bar or a root holds its contents together without their brackets."""
    return row[0].inside if len(row) == 1 and isinstance(row[0], Group) else row


def _kind(node: Node) -> str:
    return node.kind if isinstance(node, Token) else ""


def _is_factor(node: Node) -> bool:
    return _kind(node) in ("", "number", "letter", "word")


def _opens_factor(next_one: list[Node]) -> bool:
    return any(_is_factor(node) or node in (OPEN, SURD) for node in next_one)


def _is_operator(node: Node) -> bool:
    return isinstance(node, Token) and node.kind == "sign" and node.text not in "|‖])%…"


def _starts_afresh(row: list[Node]) -> bool:
    """Would a minus here be a sign, and not a subtraction?"""
    before = [node for node in row[-2:] if _kind(node) not in ("space", "gap")]
    return not before or _is_operator(before[-1])


def _parts_words(neighbours: list[Node]) -> bool:
    return any(_kind(node) == "word" for node in neighbours) and not any(
        map(_is_operator, neighbours)
    )
