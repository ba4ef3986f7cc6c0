"""Sheets written by hand: each freedom that is allowed, and one test for each diagnosis."""

import numpy as np
import pytest

import linalg_tutor as lt

STRANG = "A = [3 0; 4 5]\n"
LAY = "A = [4 11 14; 8 7 -2]\n"
POINTS = "X = [2 1; 3 5; 4 3; 5 6; 6 7; 7 8]\n"
TWO = "A = [2 1; 1 2]\n"
TRIPLE = "A = [2 1 1; 1 2 1; 1 1 2]\n"
POWER = "A = [6 5; 1 2]\nx0 = (0, 1)\n"
COUNTS = "counts = [4 0 1; 1 3 1]\n"
DIAGONAL = "X = [2 0; -2 0; 0 1; 0 -1]\n"


@pytest.mark.parametrize(
    ("task", "text"),
    [
        ("svd", LAY + "Σ = [6√10 0 0; 0 3√10 0]\nσ1 = √360 = 18.97, σ2 = 9.486"),
        ("svd", LAY + "eigenvalues = 90, 360\ncharpoly = t^2 - 450t + 32400 = 0"),
        ("svd", LAY + "u2 = (0.316, -0.949)\nv2 = (-2/3, -1/3, 2/3)"),
        ("svd", LAY + "A1 = [6 12 12; 2 4 4]"),
        ("svd", LAY + "u1 = -(3/√10, 1/√10)\napproximation = [6 12 12; 2 4 4]"),
        ("svd", LAY + "eigenvalues = 0, 90, 360\neigenvectors = (2,-2,1), (2,1,-2), (1,2,2)"),
        ("svd", STRANG + "U = [.32 .95; .95 -.32]\nV = [.71 .70; .71 -.71]"),
        ("svd", "A = [1 0; 0 1]\nV = [0.6 0.8; 0.8 -0.6]\nU = [3/5 4/5; 4/5 -3/5]"),
        ("svd", "A = [1 0; 0 1]\nA_1 = [1/2 1/2; 1/2 1/2]"),
        ("svd", "A = [1 2 3; 4 5 6; 7 8 9]\ns = [1.68481034e+01 1.06836951e+00 4.41842475e-16]"),
        ("svd", "A = [3; 4]\nSigma = [5; 0]\nU = [3/5 -4/5; 4/5 3/5]\nV = 1"),
        ("svd", "A = [3 4]\nsigma = 5\nVt = [-0.6 -0.8]\nU = [-1]"),
        ("svd", "A = [0 0; 0 0]\nsigma = 0, 0\nU = [0 1; 1 0]\nV = [1 0; 0 -1]"),
        ("pca", POINTS + "σ = 1.871, 2.608\nΣ = [3.5 4.4; 4.4 6.8]\nexplained = 95.6%, 4.4%"),
        ("pca", POINTS + "sigma = [1 .902; .902 1]\nΛ = diag(1.902, 0.098)"),
        ("pca", POINTS + "explained_variance_ = 9.849, 0.451\ncomponents_ = [.570 .822]"),
        ("pca", DIAGONAL + "λ = 2/3, 8/3\nW = [0 -1; 1 0]\nWk = (1, 0)\nscores = 2, -2, 0, 0"),
        ("pca", DIAGONAL + "W = [0 1; 1 0]\nscores = [0 2; 0 -2; 1 0; -1 0]"),
        ("pca", "X = [1 7; 2 7; 3 7]\nstd = 1, 0\nZ = [-1 0; 0 0; 1 0]\neigenvalues = 1"),
        ("eigen", TWO + "λ1 = 1 and λ2 = 3\nv1 = (5, -5), v2 = [1; 1]"),
        ("eigen", TWO + "det(A - λI) = (2-λ)^2 - 1 = (λ-3)(λ-1) = 0"),
        ("eigen", TWO + "D = [1 0; 0 3]\nP = [1 1; -1 1]"),
        ("eigen", TRIPLE + "eigenvalues = 1, 4\nv1 = (1,-1,0)\nv2 = (1,0,-1)\nv3 = (1,1,1)"),
        ("eigen", "A = [0 -1; 1 0]\neigenvalues = i, -i\nv1 = (1, -i)\nv2 = (2i, -2)"),
        ("eigen", "A = [1 -2; 2 1]\neigenvalues = 1 ± 2i"),
        ("eigen", "A = [1 1; 1 0]\neigenvalues = (1 ± √5)/2\nv1 = (1.62, 1)"),
        ("eigen", "A = [2 1 0; 0 2 0; 0 0 3]\nλ = 2, 2, 3\nv1 = (1, 0, 0)\nv2 = (0, 0, 1)"),
        ("eigen", "A = [1 1; 0 1]\neigenvalues = 1, 1\nW = [1 -1; 0 2.2e-16]"),
        ("eigen", "A = [5 4; -1 1]\neigenvalues = 3.00000002, 2.99999998\nv = (2, -1)"),
        ("power", POWER + "x1 = (5, 2)\nx2 = (40, 9)\neigenvalue = 7"),
        ("power", POWER + "iterates = [1 .4; 1 .225; 1 .2035]\nλ = 7.0175\nv = (1, .2035)"),
        ("power", "A = [6 5; 1 2]\nx1 = (1, .4)\nx2 = (1, .225)\nscales = 5, 8"),
        ("power", "A = [1 -2; -2 1]\nx0 = (1, -1)\nx1 = (-1, 1)\nx2 = (1, -1)\nscales = -3, -3"),
        ("power", "A = [2 0; 0 -5]\neigenvalues = -5, 2"),
        ("ppmi", COUNTS + "PPMI = [0.47 0 0; 0 0.69 0]"),
    ],
)
def test_valid_work_is_accepted(task, text):
    report = lt.check(task, text)
    assert report.mistakes == []
    assert {line.verdict for line in report.lines} == {"right"}
    assert "every line is right" in str(report)


@pytest.mark.parametrize(
    ("task", "text", "name", "kind", "words"),
    [
        ("svd", STRANG + "AtA = [25 20; 21 25]", "AtA", "entry", "row 2, column 1"),
        ("svd", STRANG + "AtA = [9 12; 12 41]\nλ = 45, 5", "AtA", "transposed", "AAᵀ"),
        ("svd", STRANG + "σ = √5, √45\nΣ = [√5 0; 0 √45]", "sigma", "order", "descend"),
        ("svd", STRANG + "Σ = [45 0; 0 5]", "Sigma", "missing-root", "square root"),
        ("svd", STRANG + "Σ = [√45 1; 0 √5]", "Sigma", "entry", "row 1, column 2"),
        ("svd", LAY + "Σ = [6√10 0; 0 3√10; 0 0]", "Sigma", "transposed", "Transpose"),
        ("svd", STRANG + "V = [1 1; 1 -1]", "V", "not-unit", "length"),
        ("svd", STRANG + "V = [1 2 3; 4 5 6; 7 8 9]", "V", "other", "3 × 3"),
        ("svd", STRANG + "v1 = (1,1)/√2\nu1 = -(1,3)/√10", "U", "unmatched-signs", "u1"),
        ("svd", "A = [2 0; 0 2]\nV = [1 3/5; 0 4/5]", "V", "not-orthogonal", "column 2"),
        ("svd", "A = [2 0; 0 2]\nV = [1 0; 0 1]\nU = [0 1; 1 0]", "U", "unmatched-basis", "σ"),
        ("svd", LAY + "A1 = [6 12 12; 2 4 5]", "approximation", "entry", "row 2, column 3"),
        ("svd", LAY + "eigenvalues = 90", "eigenvalues", "entry", "this number"),
        ("pca", POINTS + "std = 3.5, 6.8", "std", "missing-root", "variances"),
        ("pca", POINTS + "cov = [27.8 31.4; 31.4 36.8]", "cov", "not-centred", "mean"),
        ("pca", POINTS + "cov = [17.5 22; 22 34]", "cov", "other", "same factor"),
        ("pca", POINTS + "explained = 95.6, 4.4", "explained", "other", "%"),
        ("pca", POINTS + "λ = 0.451, 9.849\nWk = (-.822, .570)", "Wk", "order", "larger"),
        ("pca", POINTS + "cov = [3.5 4.4; 4.4 6.8]\nλ = 8.208, .376", "eigenvalues", "other", "n"),
        ("pca", DIAGONAL + "w1 = (1, 0)\nscores = -2, 2, 0, 0", "projected", "unmatched-signs", ""),
        ("eigen", TWO + "charpoly = x^2 - 4x + 5\nλ = 2+i, 2-i", "charpoly", "polynomial", "const"),
        ("eigen", TWO + "charpoly = x^3 - 1", "charpoly", "polynomial", "degree 2"),
        ("eigen", TWO + "λ = 3, 3", "eigenvalues", "entry", "entry"),
        ("eigen", TWO + "λ = 3, 1\nv1 = (1, -1)\nv2 = (1, 1)", "W", "order", "order"),
        ("eigen", TWO + "v1 = (1, 1)\nv2 = (1, 2)", "W", "not-eigenvector", "v2"),
        ("eigen", TWO + "v1 = (1, 1)\nv2 = (2, 2)", "W", "not-eigenvector", "v"),
        ("eigen", TWO + "v1 = (0.00, 0.00)", "W", "not-eigenvector", "zero"),
        ("eigen", TRIPLE + "W = [1 2 1; -1 -2 1; 0 0 1]", "W", "other", "independent"),
        ("eigen", "A = [1 1; 0 1]\nW = [1 0; 0 1]", "W", "not-eigenvector", "column 2"),
        ("power", POWER + "x1 = (1, .4)\nx2 = (1, .25)", "iterates", "entry", "entry 2"),
        (
            "power",
            POWER + "x1 = (1, .4)\nx2 = (1, .225)\nλ = 8",
            "eigenvalues",
            "not-converged",
            "",
        ),
        ("power", POWER + "x1 = (1, .4)\nx2 = (1, .225)\nλ = 7.05", "eigenvalues", "entry", ""),
        (
            "power",
            "A = [2 -1; -1 2]\nx0 = (1, 1)\nλ = 1\nv = (1, 1)",
            "eigenvalues",
            "bad-start",
            "",
        ),
        ("ppmi", COUNTS + "ppmi = [0.68 -inf 0; -1.32 1 0]", "ppmi", "not-clipped", "negative"),
        ("ppmi", COUNTS + "ppmi = [0.68 0 0; 0 0.69 0]", "ppmi", "entry", "row"),
    ],
)
def test_one_slip_gives_one_named_mistake(task, text, name, kind, words):
    report = lt.check(task, text)
    assert [(m.name, m.kind) for m in report.mistakes] == [(name, kind)]
    assert words in report.mistakes[0].message
    assert kind in str(report.revealed())


def verdicts(task, text, **pins):
    return [line.verdict for line in lt.check(task, text, **pins).lines]


def test_each_numbered_line_has_its_own_verdict():
    text = LAY + "v1 = (1, 2, 2)\nv2 = (2/3, 1/3, -2/3)\nv3 = (2/3, -2/3, 2/3)"
    report = lt.check("svd", text)
    assert [(m.line, m.kind) for m in report.mistakes] == [(2, "not-unit"), (4, "entry")]
    assert report.mistakes[1].cells == [[3, 3]]
    assert verdicts("svd", text) == ["wrong", "right", "wrong"]


def test_mistakes_come_in_the_order_of_the_steps():
    report = lt.check("svd", "sigma = 45, 5\nAtA = [25 20; 20 26]\n" + STRANG)
    assert [(m.name, m.line) for m in report.mistakes] == [("AtA", 2), ("sigma", 1)]


def test_a_v_worked_from_a_wrong_u_follows():
    text = "A = [3 0; 4 5]\nu1 = (0.316, 0.449)\nv1 = (0.409, 0.335)"
    assert verdicts("svd", text) == ["wrong", "follows"]


def test_a_vector_solved_from_a_wrong_eigenvalue_follows():
    assert verdicts("eigen", TWO + "λ = 4, 1\nv1 = (1, 2)") == ["wrong", "follows"]


def test_a_slip_in_one_round_is_blamed_once():
    text = POWER + "x1 = (1, .4)\nx2 = (1, .200)\nx3 = (1, .200)\nscales = 5, 9, 7"
    assert verdicts("power", text) == ["right", "right", "follows", "follows", "wrong"]


def test_a_hint_keeps_the_answer_back():
    report = lt.check("svd", LAY + "AtA = [80 100 40; 100 171 140; 40 140 200]")
    assert "11² + 7² = ?" in str(report)
    assert "170" not in str(report) + report.mistakes[0].message
    assert "11² + 7² = 170" in str(report.revealed())


@pytest.mark.parametrize(
    ("task", "text", "accepts", "refuses"),
    [
        ("pca", POINTS + "λ = 8.208, 0.376", {"ddof": 0}, {"ddof": 1}),
        ("pca", POINTS + "λ = 9.849, 0.451", {"scale": False}, {"scale": True}),
        ("pca", "X = [1 2 3; 2 4 9]\nmean = 2, 5", {"samples": "columns"}, {"samples": "rows"}),
        ("svd", LAY + "V = [1 -2; 2 -1; 2 2]/3", {"full": False}, {"full": True}),
        ("power", POWER + "x1 = (.928, .371)", {"norm": "2"}, {"norm": "max"}),
        ("ppmi", COUNTS + "ppmi = [0.47 0 0; 0 0.69 0]", {"log": "e"}, {"log": 2}),
    ],
)
def test_an_option_pins_a_convention(task, text, accepts, refuses):
    assert lt.check(task, text).correct
    assert lt.check(task, text, **accepts).correct
    assert not lt.check(task, text, **refuses).correct


def test_the_report_says_why_both_answers_are_right():
    text = " ".join(str(lt.check("pca", POINTS + "λ = 0.376, 8.208\nw2 = (-.570, -.822)")).split())
    for words in ("centred but not scaled", "princomp", "sign of w2", "another order"):
        assert words in text


def test_samples_in_columns_are_warned_of_unless_a_header_rules_them_out(tmp_path):
    cov = "cov = [0.5 1 3; 1 2 6; 3 6 18]"
    report = lt.check("pca", "X = [1 2; 2 4; 3 9]\n" + cov)
    assert report.correct
    assert "np.cov" in report.notes[0]
    (tmp_path / "data.csv").write_text("height,weight\n1,2\n2,4\n3,9\n")
    report = lt.check("pca", "X = data.csv\n" + cov, base=tmp_path)
    assert [m.kind for m in report.mistakes] == ["transposed"]


@pytest.mark.parametrize("size", [1e-9, 1.0, 1e9])
def test_numpy_pasted_in_full_is_right_at_any_scale(size):
    A = size / (np.arange(6)[:, None] + np.arange(5) + 1)
    U, s, Vt = np.linalg.svd(A)
    assert lt.check("svd", f"A = {A.tolist()}\nU = {U!r}\ns = {s.tolist()}\nVh = {Vt}").correct
    s[1] *= 1.0001
    assert not lt.check("svd", f"A = {A.tolist()}\ns = {s.tolist()}").correct
