"""Simulated students. They work random problems with plain numpy, in every valid way.

A student may be given one fault. The sheet then remembers the line and the cells it touched.
"""

import numpy as np

FAULTS = {
    "svd": [
        *("entry", "unmatched-signs", "unmatched-basis", "order", "transposed", "not-unit"),
        *("not-orthogonal", "not-eigenvector", "missing-root"),
    ],
    "pca": ["entry", "order", "transposed", "not-unit", "missing-root", "not-centred"],
    "eigen": ["entry", "order", "transposed", "not-eigenvector", "polynomial"],
    "power": ["entry", "not-converged", "bad-start"],
    "ppmi": ["entry", "not-clipped"],
}


class Unsuitable(Exception):
    """The fault would change nothing in this problem."""


def need(condition):
    if not condition:
        raise Unsuitable


def spell(array, places=None):
    def number(x):
        if np.iscomplexobj(x):
            return f"{number(x.real)}{'-' if x.imag < 0 else '+'}{number(abs(x.imag))}i"
        if places is not None:
            return f"{x:.{places}f}"
        return f"{round(x)}" if abs(x - round(x)) < 1e-13 else repr(float(x))

    return "[" + "; ".join(" ".join(map(number, row)) for row in np.atleast_2d(array)) + "]"


class Sheet:
    def __init__(self, rng, fault=None, places="any", slip=None):
        self.rng, self.fault, self.slip = rng, fault, slip
        self.places = self.pick(None, 2, 3, 4, 5, 6) if places == "any" else places
        self.truncates = rng.random() < 0.2
        self.carries = self.pick(0, 0.5, 1)  # how often the rounded number is the one used next
        self.omits = self.pick(0, 0, 0.3)
        self.lines, self.blamed, self.cells, self.target = [], None, None, None

    def pick(self, *options):
        return options[self.rng.integers(len(options))]

    def aim(self, *names):
        """Choose the line that an `entry` fault will hit."""
        self.target = self.pick(*names) if self.fault == "entry" else None

    def cut(self, array):
        if self.places is None:
            return array
        if np.iscomplexobj(array):
            return self.cut(array.real) + 1j * self.cut(array.imag)
        unit = 10.0**self.places
        return (np.trunc if self.truncates else np.round)(np.round(array * unit, 5)) / unit

    def write(self, name, array, keep=False, blame=False):
        """Perhaps put a line on the sheet. Return the numbers that the student goes on with."""
        array = np.array(array)
        if name == self.target:
            cell = tuple(self.rng.integers(side) for side in array.shape)
            array[cell] += self.pick(-1, 1) * (self.slip or self.rng.uniform(0.3, 2))
            self.cells, blame = [[int(i) + 1 for i in (0, *cell)[-2:]]], True
        if blame:
            self.blamed = name
        elif not keep and self.rng.random() < self.omits:
            return array
        self.lines.append(f"{name} = {spell(self.cut(array), self.places)}")
        return self.cut(array) if self.rng.random() < self.carries else array

    def visible(self, wrong, right):
        need(wrong.shape != right.shape or np.abs(wrong - right).max() > 0.1)
        return wrong

    def __str__(self):
        return "\n".join(self.lines)


def rotation(rng, n):
    return np.linalg.qr(rng.standard_normal((n, n)))[0]


def mixed(rng, vectors, values):
    """Flip each vector at random, and rotate those that share a value."""
    vectors = vectors.copy()
    for value in np.unique(values.round(8)):
        same = np.flatnonzero(values.round(8) == value)
        vectors[:, same] = vectors[:, same] @ rotation(rng, len(same)) * rng.choice([-1, 1])
    return vectors


def symmetric_pairs(sheet, M):
    values, vectors = np.linalg.eigh(M)
    return np.maximum(values[::-1], 0), mixed(sheet.rng, vectors[:, ::-1], values[::-1])


def spoil_vectors(sheet, V, values):
    """The faults that any set of vectors may have. Also says whether one was applied."""
    V, right, fault = V.copy(), V, sheet.fault
    if fault == "order":
        need(V.shape[1] > 1 and abs(values[0] - values[1]) > 0.1)
        V[:, [0, 1]] = V[:, [1, 0]]
    elif fault == "transposed":
        V = V.T
        if V.shape == right.shape:  # it must not be valid, or just a reordering
            cosines = np.abs(V.conj().T @ right) / np.outer(*np.linalg.norm([V, right], axis=1))
            need(cosines.max(axis=1).min() < 0.95)
            need(np.abs(np.diff(values[: len(V)])).min() > 0.1)
    elif fault == "not-unit":
        V[:, 0] *= sheet.pick(0.5, 2, 3)
    elif fault == "not-orthogonal":
        need(V.shape[1] > 1 and abs(values[0] - values[1]) < 1e-8)
        V[:, 1] = (V[:, 0] + V[:, 1]) / 2**0.5
    elif fault == "not-eigenvector":
        V[:, 0] = rotation(sheet.rng, len(V))[0]
        same = np.abs(values[: V.shape[1]] - values[0]) < 1e-8
        need(np.linalg.norm(np.linalg.qr(right[:, same])[0].conj().T @ V[:, 0]) < 0.9)
        need(abs(values[0] - values[1]) > 0.1)
    else:
        return V, False
    return V, True


def svd(sheet):
    rng, fault = sheet.rng, sheet.fault
    m, n = rng.integers(2, 5, 2)
    A = rng.integers(-6, 7, (m, n)).astype(float)
    if fault in ("unmatched-basis", "not-orthogonal") or rng.random() < 0.2:
        r = min(m, n)
        A = rotation(rng, m)[:, :r] * [5, 5, 2, 0][:r] @ rotation(rng, n)[:r]
    elif rng.random() < 0.2:
        A[-1] = A[0]
    rank = np.linalg.matrix_rank(A, 1e-6)
    need(rank)
    sheet.lines.append(f"A = {spell(A)}")
    sheet.aim("AtA", "AAt", "eigenvalues", "sigma", "V", "U")
    sheet.write("AAt", A @ A.T)
    product = sheet.write("AtA", A.T @ A)
    values, V = symmetric_pairs(sheet, A.T @ A)
    if sheet.target == "AtA":  # the rest is copied from a friend
        product = A.T @ A
    if np.diff(values).max() < -0.5:
        values, V = symmetric_pairs(sheet, product)
    true, order = values, rng.permutation(n) if rng.random() < 0.3 else np.arange(n)
    values = values.copy()
    values[order] = sheet.write("eigenvalues", values[order])
    columns = sheet.pick((m, n), (min(m, n),) * 2, (rank, rank), (1, 1))
    k = min(columns)
    sigma = np.sqrt(np.sort(np.abs(values))[::-1][:k])
    if fault == "missing-root":
        sheet.write("sigma", sheet.visible(sigma**2, sigma), blame=True)
    else:
        sigma = sheet.write("sigma", sigma)
    r = min(rank, k)
    need(sigma[:r].min() > 0.2)
    V = V[:, : columns[1]]
    spoilt, blame = spoil_vectors(sheet, V, true)
    need(spoilt.shape[0] > 1)
    if sheet.target != "V" and rng.random() < 0.5 and V.shape[1] > 1:
        used = sheet.write("Vt", spoilt.T, keep=True, blame=blame).T
    else:
        need(sheet.target != "V" or V.shape[1] > 1)
        used = sheet.write("V", spoilt, keep=True, blame=blame)
    U = A @ (V if blame else used)[:, :r] / sigma[:r]
    spare = np.linalg.svd(A)[0][:, rank:]
    U = np.hstack([U, spare @ rotation(rng, m - rank)])[:, : columns[0]]
    if fault == "unmatched-signs":
        U[:, 0] *= -1
    elif fault == "unmatched-basis":
        need(r > 1)
        U[:, :2] = U[:, :2] @ [[0.6, -0.8], [0.8, 0.6]]
    paired = str(fault).startswith("unmatched")
    used_U = sheet.write("U", U, blame=paired)
    if not fault and rng.random() < 0.3:
        sheet.write("approximation", used_U[:, :r] * sigma[:r] @ used[:, :r].T)


def pca(sheet):
    rng, fault = sheet.rng, sheet.fault
    n, d = rng.integers(4, 9), rng.integers(2, 5)
    X = rng.integers(0, 100, (n, d)) / sheet.pick(1, 10, 10)
    if not fault and rng.random() < 0.15:  # a repeated eigenvalue
        d, n = 3, 6
        X = np.vstack([np.diag([4, 4, 1]), -np.diag([4, 4, 1])]) @ rotation(rng, 3) + 5
    need(X.std(axis=0).min() > 0.5)
    scale = fault == "missing-root" or rng.random() < 0.5
    std_ddof, ddof = sheet.pick((1, 1), (0, 0), (0, 1))
    columns = not fault and rng.random() < 0.2
    sheet.lines.append(f"X = {spell(X.T if columns else X)}")
    sheet.aim("mean", "Z", "cov", "eigenvalues", "W", "explained", "projected", *["std"] * scale)
    Z = X - sheet.write("mean", X.mean(axis=0))
    if scale:
        std = np.sqrt((Z**2).sum(axis=0) / (n - std_ddof))
        if fault == "missing-root":
            std = sheet.write("std", sheet.visible(std**2, std), blame=True)
        else:
            std = sheet.write("std", std)
        need(std.min() > 0.2)
    else:
        std = 1
    Z = (X if fault == "not-centred" else Z) / std
    blame = fault == "not-centred"
    Z = sheet.write("Z", Z.T, blame=blame).T if columns else sheet.write("Z", Z, blame=blame)
    exact = Z.T @ Z / (n - ddof)
    cov = sheet.write("cov", exact)
    values, W = symmetric_pairs(sheet, exact if sheet.target == "cov" else cov)
    order = np.arange(d)[:: sheet.pick(1, 1, -1)]
    k = sheet.pick(d, d, int(rng.integers(1, d + 1)))
    used = values.copy()
    used[order] = sheet.write("eigenvalues", values[order], keep=True)
    need(used.sum())
    count = d if order[0] else k
    spoilt, blame = spoil_vectors(sheet, W[:, order][:, :count], values[order])
    need(spoilt.shape[0] > 1 and (sheet.target != "W" or count > 1))
    typed = sheet.write("W", spoilt, blame=blame)
    if not blame:
        W[:, order[:count]] = typed
    sheet.write("explained", (used / used.sum())[:k])
    scores = Z @ W[:, :k]
    need(sheet.target != "projected" or k > 1)
    sheet.write("projected", scores.T if columns else scores)


def eigen(sheet):
    rng, fault = sheet.rng, sheet.fault
    n = rng.integers(2, 5)
    A = rng.integers(-5, 6, (n, n)).astype(float)
    if rng.random() < 0.3:
        A = A + A.T
    values, W = np.linalg.eig(A)
    need(np.linalg.cond(W) < 30)
    if not fault and rng.random() < 0.3:  # a repeated eigenvalue, with any basis
        W = np.eye(n) + np.triu(rng.integers(-2, 3, (n, n)), 1)
        W = W @ (np.eye(n) + np.tril(rng.integers(-1, 2, (n, n)), -1))
        values = np.array([3.0, 3, -1, 2][:n])
        A = np.round(W * values @ np.linalg.inv(W))
        W = mixed(rng, W, values)
        need(np.linalg.cond(W) < 100)
    sheet.lines.append(f"A = {spell(A)}")
    sheet.aim("eigenvalues")
    coefficients = np.round(np.poly(A)) * sheet.pick(1, -1)
    if fault == "polynomial":
        j = rng.integers(1, n + 1)
        coefficients[j] += sheet.pick(-2, -1, 1, 2)
        sheet.blamed, sheet.cells = "charpoly", [[1, int(j) + 1]]
    letter = sheet.pick("λ", "x", "t")
    terms = [f"{c:+.0f}{letter}^{n - j}" for j, c in enumerate(coefficients)]
    sheet.lines.append(f"charpoly = {' '.join(terms)}")
    order = rng.permutation(n)
    values, W = values[order], W[:, order] * rng.uniform(0.8, 3, n) * rng.choice([-1, 1], n)
    used = sheet.write("eigenvalues", values, keep=bool(fault))
    if n == 2 and A[0, 1] and not fault:  # by hand, from the first row and the rounded λ
        W = np.array([[A[0, 1]] * 2, used - A[0, 0]])
    W, blame = spoil_vectors(sheet, W, values)
    if rng.random() < 0.5:
        sheet.write("W", W, blame=blame)
    else:
        for j in range(n):
            sheet.write(f"v{j + 1}", W[:, j], keep=blame)
        sheet.blamed = "W" if blame else sheet.blamed


def power(sheet):
    rng, fault = sheet.rng, sheet.fault
    n = rng.integers(2, 5)
    A = rng.integers(0, 8, (n, n)) * sheet.pick(1.0, 1.0, -1.0)
    x = rng.integers(1, 4, n).astype(float)
    if fault == "bad-start":
        A, x = np.eye(n) * (n + rng.integers(1, 5)) - 1, np.ones(n)
    values = np.linalg.eigvals(A)
    top, second = values[np.argsort(-np.abs(values))][:2]
    need(fault == "bad-start" or abs(second) < 0.9 * abs(top))
    sheet.lines += [f"A = {spell(A)}", f"x0 = {spell(x)}"]
    rounds, norm, scales = (
        1 if fault == "not-converged" else rng.integers(2, 8),
        rng.integers(3),
        [],
    )
    sheet.aim(*(f"x{i + 1}" for i in range(rounds)))
    for i in range(rounds):
        y = A @ x
        largest = y[np.abs(y).argmax()]
        need(abs(largest) > 0.5)
        scales.append([largest, abs(largest), np.linalg.norm(y)][norm])
        x = sheet.write(f"x{i + 1}", y / scales[-1], keep=i == rounds - 1)
    if sheet.target:
        sheet.blamed, sheet.cells = "iterates", [[int(sheet.target[1:]) + 1, sheet.cells[0][1]]]
    sheet.write("scales", scales)
    estimate = sheet.pick(x @ A @ x / (x @ x), abs(scales[-1]) * np.sign(top.real))
    error = abs(estimate / top - 1)
    if fault in ("not-converged", "bad-start"):
        need(error > 0.02)
        sheet.write("eigenvalues", [estimate], blame=True)
    else:
        sheet.write("eigenvalues", [estimate if error < 0.009 else top.real])


def ppmi(sheet):
    counts = sheet.rng.integers(0, 30, sheet.rng.integers(2, 6, 2)).astype(float)
    need(counts.sum(axis=0).all() and counts.sum(axis=1).all())
    luck = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    pmi = np.log(np.where(counts, counts / luck, 1)) / np.log(sheet.pick(2, np.e, 10))
    sheet.lines.append(f"counts = {spell(counts)}")
    sheet.aim("ppmi")
    if sheet.fault == "not-clipped":
        sheet.write("ppmi", sheet.visible(pmi, np.maximum(pmi, 0)), blame=True)
    else:
        sheet.write("ppmi", np.maximum(pmi, 0), keep=True)


def sheets(task, count, fault=None, seed=0, **options):
    """`count` random worksheets, the same on every run."""
    rng = np.random.default_rng([seed, *f"{task}{fault}".encode()])
    student = {"svd": svd, "pca": pca, "eigen": eigen, "power": power, "ppmi": ppmi}[task]
    while count:
        sheet = Sheet(rng, fault, **options)
        try:
            student(sheet)
            need(len(sheet.lines) > 1 + (task == "power"))
        except Unsuitable:
            continue
        count -= 1
        yield sheet


def is_named(sheet, report):
    """Did the report find just this mistake, on its line and in its cells?"""
    if len(report.mistakes) != 1:
        return False
    (mistake,) = report.mistakes
    located = mistake.name == sheet.blamed and sheet.cells in (None, mistake.cells)
    return located and mistake.kind == sheet.fault
