"""An outline as a LaTeX document that plain pdflatex compiles."""

from .outline import Block, Display, Document, Math, Matrix, Paragraph, Section, Table, Text, plain
from .tex import as_tex, tex_matrix, tex_text

PREAMBLE = r"""% Written by linalg-tutor. Compile it with pdflatex.
\documentclass[11pt]{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[margin=2.2cm]{geometry}
\usepackage{amsmath,amssymb,array,booktabs,graphicx,longtable}
\setcounter{secnumdepth}{0}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6\baselineskip}
\setlength{\LTpre}{0.5\baselineskip}
\setlength{\LTpost}{0pt}
\setlength{\lineskip}{3pt}
\raggedright
\raggedbottom
\newcommand{\cyrillic}[1]{{\usefont{OT2}{wncyr}{m}{n}\char#1\relax\kern0pt}}
\DeclareFontEncoding{OT2}{}{}
\DeclareFontSubstitution{OT2}{wncyr}{m}{n}
\DeclareFontFamily{OT2}{wncyr}{}
\DeclareFontShape{OT2}{wncyr}{m}{n}{<-> wncyr10}{}
% Mathematics that is shrunk, if need be, to fit the line.
\newsavebox{\fitted}
\newcommand{\fit}[1]{\sbox{\fitted}{$\displaystyle #1$}%
  \ifdim\wd\fitted>\linewidth\resizebox{\linewidth}{!}{\usebox{\fitted}}\else\usebox{\fitted}\fi}
\newenvironment{shown}{\par\centering\setlength{\lineskip}{10pt}}{\par}
% Without its folder of figures, the document still compiles.
\newcommand{\drawing}[2]{\IfFileExists{#1}{\begin{shown}%
  \includegraphics[width=#2\linewidth,height=0.42\textheight,keepaspectratio]{#1}\end{shown}}{}}
\begin{document}"""
LETTERS_ON_A_LINE = 80


def as_latex(document: Document, folder: str) -> str:
    lines = [PREAMBLE, rf"{{\LARGE\bfseries {tex_text(document.title)}\par}}"]
    lines += [tex_text(document.shapes)] if document.shapes else []
    for section in document.sections:
        lines += _section(section, "section", folder)
    return "\n\n".join([*lines, "\\end{document}\n"])


def _section(section: Section, level: str, folder: str) -> list[str]:
    lines = [rf"\{level}*{{{tex_text(section.heading)}}}"] if section.heading else []
    lines += [_block(block, folder) for block in section.blocks]
    for detail in section.details if section.prints_details else []:
        lines += _section(detail, "subsubsection", folder)
    return lines


def _block(block: Block, folder: str) -> str:
    match block:
        case Paragraph("formula", (Math(text, words),)):
            return _shown(_fit(as_tex(text, words)))
        case Paragraph("heading", text):
            return rf"\subsection*{{{_text(text)}}}"
        case Paragraph("note", text):
            return rf"\begin{{quote}}\raggedright\textbf{{Note.}} {_text(text)}\end{{quote}}"
        case Paragraph(role, text):
            return rf"{{\bfseries {_text(text)}\par}}" if role == "bad" else _text(text)
        case Display(parts):
            # Each matrix is a box of its own, so that a wide equation breaks between them.
            boxes = [
                _fit(_matrix(part)) if isinstance(part, Matrix) else _fit(as_tex(part, True))
                for part in parts
            ]
            return "\n\n".join([_shown("\n".join(boxes)), tex_text(block.summary)]).strip()
        case Table():
            return _table(block)
    width = min(block.inches / 8, 1)
    return rf"\drawing{{{folder}/{block.name}.png}}{{{width:.2f}}}"


def _fit(mathematics: str) -> str:
    return rf"\fit{{{mathematics}}}"


def _shown(boxes: str) -> str:
    return f"\\begin{{shown}}\n{boxes}\n\\end{{shown}}"


def _text(text: Text) -> str:
    return "".join(
        f"${as_tex(piece.text, piece.words)}$" if isinstance(piece, Math) else tex_text(piece)
        for piece in text
    )


def _matrix(matrix: Matrix) -> str:
    caption = rf"{as_tex(matrix.name, True)} \quad \text{{\footnotesize {tex_text(matrix.shape)}}}"
    caption = rf"\textstyle\strut {caption}"
    if not matrix.labelled:
        return rf"\overset{{{caption}}}{{{tex_matrix(matrix.cells)}}}"
    rows = [[as_tex(cell) for cell in row] for row in matrix.cells]
    head, columns = "", "r" * len(rows[0])
    tops = [rf"\text{{\small {tex_text(name)}}}" for name in matrix.column_labels or []]
    if matrix.row_labels:
        sides = (rf"\text{{\small {tex_text(name)}}}" for name in matrix.row_labels)
        rows = [[side, *row] for side, row in zip(sides, rows, strict=True)]
        tops, columns = tops and ["", *tops], f"l|{columns}"
    if tops:
        head = " & ".join(tops) + " \\\\ \\hline\n"
    body = " \\\\[2pt]\n".join(" & ".join(row) for row in rows)
    return f"\\overset{{{caption}}}{{\\begin{{array}}{{{columns}}}\n{head}{body}\n\\end{{array}}}}"


def _table(table: Table) -> str:
    texts = [table.headings, *([plain(cell) for cell in row] for row in table.rows)]
    widths = [max(map(len, column)) + 1 for column in zip(*texts, strict=True)]
    columns = "l" * len(widths)
    if sum(widths) + 2 * len(widths) > LETTERS_ON_A_LINE:  # the cells have to wrap
        shares = [min(width, 36) + 3 for width in widths]
        columns = "".join(
            rf">{{\raggedright\arraybackslash}}"
            rf"p{{\dimexpr{share / sum(shares) - 0.001:.3f}\linewidth-2\tabcolsep}}"
            for share in shares
        )
    lines = [rf"{{\small\renewcommand{{\arraystretch}}{{1.25}}\begin{{longtable}}{{{columns}}}"]
    lines.append(r"\toprule")
    if any(table.headings):
        lines.append(" & ".join(map(tex_text, table.headings)) + r" \\ \midrule \endhead")
    lines += [" & ".join(map(_text, row)) + r" \\" for row in table.rows]
    return "\n".join([*lines, r"\bottomrule", r"\end{longtable}}"])
