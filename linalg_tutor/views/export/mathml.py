"""Plain mathematics as MathML, which browsers typeset with no script and no download."""

from markupsafe import Markup, escape

from .notation import Fraction, Group, Node, Root, Row, Scripted, Token, is_tall, parse

BREAK_AFTER = "+−=≈,→←"
TIGHT = "()[]|‖…⋮⋯⋱%"


def as_mathml(text: str, words: bool = False, display: bool = False) -> Markup:
    """One <math> for each term, since a browser wraps a line only between them."""
    terms = [""]
    for node in _opened(parse(text, words)):
        terms[-1] += _node(node)
        if isinstance(node, Token) and node.kind == "sign" and node.text in BREAK_AFTER:
            terms.append("")
    start = '<math displaystyle="true">' if display else "<math>"
    return Markup("<wbr>".join(f"{start}{term}</math>" for term in terms if term))


def _opened(row: Row) -> Row:
    """A long vector may wrap too, unless its brackets have to grow."""
    if len(row) == 1 and isinstance(row[0], Group) and row[0].bracketed and not is_tall(row):
        return (Token("sign", "("), *row[0].inside, Token("sign", ")"))
    return row


def _row(row: Row) -> str:
    inside = "".join(map(_node, row))
    return inside if len(row) == 1 else f"<mrow>{inside}</mrow>"


def _node(node: Node) -> str:
    match node:
        case Fraction(top, bottom):
            return f"<mfrac>{_row(top)}{_row(bottom)}</mfrac>"
        case Root(inside):
            return f"<msqrt>{_row(inside)}</msqrt>"
        case Group(inside, bracketed=False):
            return _row(inside)
        case Group(inside):
            mo = "<mo>" if is_tall(inside) else '<mo stretchy="false">'
            return f"<mrow>{mo}(</mo>{_row(inside)}{mo})</mo></mrow>"
        case Scripted(base, below, above):
            tag = "msubsup" if below and above else "msub" if below else "msup"
            scripts = "".join(_row(script) for script in (below, above) if script)
            return f"<{tag}>{_node(base)}{scripts}</{tag}>"
    return _token(node)


def _token(token: Token) -> str:
    text = escape(token.text)
    match token.kind:
        case "number":
            return f"<mn>{text}</mn>"
        case "letter" if not "Α" <= token.text <= "Ω":
            return f"<mi>{text}</mi>"
        case "space" | "gap":
            return f'<mspace width="{1.2 if token.kind == "gap" else 0.3}em"></mspace>'
        case "prefix":
            return f'<mo form="prefix">{text}</mo>'
        case "sign" if token.text in TIGHT:
            return f'<mo stretchy="false" lspace="0" rspace="0">{text}</mo>'
        case "sign":
            return f'<mo form="infix">{text}</mo>'
    return f"<mtext>{text}</mtext>"
