"""A blank worksheet for a given input."""

from ..core.arithmetic import Array
from ..core.errors import TutorError
from .names import input_name
from .problem import require_checkable


def template(task: str, typed: str, matrix: Array) -> str:
    """`typed` is the input as the sheet should give it: a typed matrix, or a file's name."""
    require_checkable(task, matrix)
    m, n = matrix.shape
    if task == "pca" and m < 2:
        raise TutorError("PCA needs at least 2 samples, and X has 1. Put one sample in each row.")
    eigenvalues = ("eigenvalues", f"a list of {n}")
    lines = {
        "svd": [
            ("AAt", f"{m} x {m}"),
            ("AtA", f"{n} x {n}"),
            eigenvalues,
            ("sigma", f"a list of {min(m, n)}, largest first"),
            ("V", f"{n} x {n}, one v in each column"),
            ("U", f"{m} x {m}, one u in each column"),
        ],
        "pca": [
            ("mean", f"a list of {n}"),
            ("std", f"a list of {n}, if you standardize"),
            ("Z", f"{m} x {n}"),
            ("cov", f"{n} x {n}"),
            eigenvalues,
            ("W", f"{n} x {n}, one unit eigenvector in each column"),
            ("explained", "fractions, or percentages such as 82.1%"),
            ("projected", f"{m} rows, one column for each component"),
        ],
        "eigen": [
            ("charpoly", f"a polynomial of degree {n}, in any letter"),
            eigenvalues,
            *((f"v{j + 1}", f"an eigenvector for eigenvalue {j + 1}") for j in range(n)),
        ],
        "power": [
            ("x0", f"the start: a list of {n}"),
            *((f"x{j}", f"A x{j - 1}, scaled") for j in range(1, 6)),
            ("scales", "the factor divided out in each round"),
            ("eigenvalue", "the dominant one"),
        ],
        "ppmi": [("ppmi", f"{m} x {n}")],
    }[task]
    return "\n".join(
        [
            f"# Fill in any of the lines, then run: linalg-tutor check {task} FILE",
            "# Write a list as 1/2, sqrt(2), 0.333 and a matrix as [1 2; 3 4].",
            f"{input_name(task)} = {typed}",
            *(f"\n# {hint}\n{name} =" for name, hint in lines),
        ]
    )
