"""Plain mathematics and plain text as TeX. The result is ASCII and runs no command of a user's."""

import re
import unicodedata
from collections.abc import Collection

from .notation import (
    SUBSCRIPTS,
    SUPERSCRIPTS,
    Fraction,
    Group,
    Node,
    Root,
    Row,
    Scripted,
    Token,
    is_tall,
    parse,
)


def _commands(characters: str, names: str) -> dict[str, str]:
    return {c: f"\\{name} " for c, name in zip(characters, names.split(), strict=True)}


# Only what both pdflatex, with amssymb, and GitHub's MathJax know.
SYMBOLS = {
    **_commands(
        "αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ",
        "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho "
        "varsigma sigma tau upsilon varphi chi psi omega "
        "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega",
    ),
    **_commands(
        "·⋅×÷±≈≠≤≥→←↔⇒∞√…⋯⋮⋱‖|∑∈⊥⊤⟨⟩∠✓{}\\~",
        "cdot cdot times div pm approx neq leq geq to leftarrow leftrightarrow Rightarrow infty "
        "surd ldots cdots vdots ddots Vert vert sum in perp top langle rangle angle checkmark "
        "lbrace rbrace backslash sim",
    ),
    **{
        greek: rf"\mathrm{{{latin}}}"
        for greek, latin in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)
    },
    **{sign: "\\" + sign for sign in "%#&_$"},
    **{"−": "-", "<": " < ", ">": " > ", "′": r"{}^{\prime}", "°": r"{}^{\circ}", "✗": r"\times "},
    **{"^": r"\hat{}", "'": r"{}^{\prime}"},
}
TEXT = {
    **{sign: "\\" + sign for sign in "%#&_${}"},
    **{sign: f"{{{sign}}}" for sign in "[]*"},  # after \\ or \item these would be read as options
    "·": r"\ensuremath{\,\cdot\,}",  # set tight, 4·8 would read as a decimal
    **{sign: f"{sign}{{}}" for sign in "-,!?"},  # -- and ,, and !` are ligatures
    **{
        sign: command.strip() + "{}"
        for sign, command in _commands(
            "\\~^<>|\"'`‘’“”–—…«»¡¿£€¥©§ßæÆœŒøØłŁđĐðÐþÞı",
            "textbackslash textasciitilde textasciicircum textless textgreater textbar "
            "textquotedbl textquotesingle textasciigrave textquoteleft textquoteright "
            "textquotedblleft textquotedblright textendash textemdash ldots guillemotleft "
            "guillemotright textexclamdown textquestiondown pounds texteuro textyen "
            "textcopyright S ss ae AE oe OE o O l L dj DJ dh DH th TH i",
        ).items()
    },
}
ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0326\u0327\u0328",
        "`'^~=u.\"rHvdcck",
        strict=True,
    )
)
# The letters of the AMS font wncyr, which every TeX has, in the order of their slots.
CYRILLIC = {
    letter: slot
    for first, letters in (
        (0, "ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁ"),
        (23, "Яюжйё"),
        (31, "я"),
        (65, "АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗ"),
        (94, "ЬЪ"),
        (97, "абцдефгхијклмнопчрстувщшыз"),
        (126, "ьъ"),
    )
    for slot, letter in enumerate(letters, first)
}


def as_tex(text: str, words: bool = False) -> str:
    """Mathematics, to stand between dollar signs."""
    return _row(parse(text, words)).strip()


def tex_cells(cells: list[list[str]], marked: Collection[tuple[int, int]]) -> list[list[str]]:
    return [
        [rf"\boxed{{{as_tex(x)}}}" if (i, j) in marked else as_tex(x) for j, x in enumerate(row)]
        for i, row in enumerate(cells)
    ]


def tex_matrix(cells: list[list[str]], marked: Collection[tuple[int, int]]) -> str:
    """On one line, because GitHub mistreats a \\\\ at the end of a line."""
    rows = [" & ".join(row) for row in tex_cells(cells, marked)]
    between = r" \\[4pt] " if any(r"\frac" in row for row in rows) else r" \\ "
    columns = "r" * len(cells[0])
    return rf"\left[\begin{{array}}{{{columns}}} {between.join(rows)} \end{{array}}\right]"


def tex_captioned(matrix: str, name: str, shape: str) -> str:
    above = rf"\textstyle\mathstrut {as_tex(name, words=True)}"
    return (
        rf"\underset{{\mathstrut {as_tex(shape, words=True)}}}{{\overset{{{above}}}{{{matrix}}}}}"
    )


def tex_text(text: str) -> str:
    """Text for pdflatex. A character that its fonts lack is shown by its code, as <732B>."""
    pieces = re.findall(
        f"(?s)[{SUPERSCRIPTS}]+|[{SUBSCRIPTS}]+|.", unicodedata.normalize("NFC", text)
    )
    return "".join(map(_character, pieces))


def _character(c: str) -> str:
    if c in TEXT:
        return TEXT[c]
    if c.isspace() or " " <= c <= "~":
        return " " if c.isspace() else c
    if c[0] in SUPERSCRIPTS + SUBSCRIPTS:
        place = "super" if c[0] in SUPERSCRIPTS else "sub"
        return rf"\text{place}script{{{tex_text(unicodedata.normalize('NFKC', c))}}}"
    if c in SYMBOLS:
        return rf"\ensuremath{{{SYMBOLS[c].strip()}}}"
    if c in CYRILLIC:
        return rf"\cyrillic{{{CYRILLIC[c]}}}"
    base, *marks = list(unicodedata.normalize("NFD", c))
    if marks and all(mark in ACCENTS for mark in marks) and r"\textless" not in _character(base):
        text = _character(base)
        for mark in sorted(marks, key=unicodedata.combining, reverse=True):
            text = f"\\{ACCENTS[mark]}{{{text}}}"
        return text
    return rf"\textless{{}}{ord(c):04X}\textgreater{{}}\allowbreak{{}}"


def _row(row: Row) -> str:
    return "".join(map(_node, row))


def _node(node: Node) -> str:
    match node:
        case Fraction(top, bottom):
            return rf"\frac{{{_row(top)}}}{{{_row(bottom)}}}"
        case Root(inside):
            return rf"\sqrt{{{_row(inside)}}}"
        case Group(inside, bracketed=False):
            return f"{{{_row(inside)}}}"
        case Group(inside):
            return rf"\left({_row(inside)}\right)" if is_tall(inside) else f"({_row(inside)})"
        case Scripted(base, below, above):
            scripts = (f"{at}{{{_row(row)}}}" for at, row in (("_", below), ("^", above)) if row)
            return f"{{{_node(base)}}}{''.join(scripts)}"
    return _token(node)


def _token(token: Token) -> str:
    text = token.text
    if token.kind in ("space", "gap"):
        return r"\quad " if token.kind == "gap" else "~"
    if token.kind == "word":
        return rf"\mathrm{{{text}}}"
    if token.kind == "number":
        return text.replace(",", "{,}")
    if text in SYMBOLS:
        return SYMBOLS[text]
    if re.fullmatch(r"[A-Za-z+=/,.:;!?*@()\[\]]", text):
        return text
    return rf"\text{{{tex_text(text)}}}"
