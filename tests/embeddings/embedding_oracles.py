"""Each method from its definition, by numpy's SVD in float64."""

import numpy as np

METHODS = ["pca", "pca-centred", "svd", "random", "truncate", "keep-mean"]


def embeddings(n, d, seed=0, dtype=np.float64):
    """Rows with a shared direction, a falling spectrum and unequal features."""
    random = np.random.default_rng(seed)
    mixing = random.standard_normal((d, d)) / np.arange(1, d + 1)[:, None] ** 0.7
    return (random.standard_normal((n, d)) @ mixing + random.standard_normal(d)).astype(dtype)


def directions(Z, k):
    V = np.linalg.svd(Z, full_matrices=False)[2][:k].T
    return V * np.sign(V[np.abs(V).argmax(axis=0), range(k)])


def expected(method, X, k, new=None):
    X = X.astype(np.float64)
    new = X if new is None else new.astype(np.float64)
    if method == "truncate":
        return new[:, :k]
    if method == "random":
        return new @ np.random.default_rng(0).standard_normal((k, X.shape[1])).T / np.sqrt(k)
    if method == "keep-mean":
        U, V = (A / np.linalg.norm(A, axis=1, keepdims=True) for A in (X, new))
        m = U.mean(axis=0) / np.linalg.norm(U.mean(axis=0))
        a = V @ m
        Y = (V - np.outer(a, m)) @ directions(U - np.outer(U @ m, m), k - 1)
        return np.column_stack([a, Y * (np.sqrt(1 - a**2) / np.linalg.norm(Y, axis=1))[:, None]])
    mean = 0 if method == "svd" else X.mean(axis=0)
    std = X.std(axis=0, ddof=1) if method == "pca" else 1
    return (new - mean) / std @ directions((X - mean) / std, k)


def assert_close(found, wanted, tolerance=1e-7):
    assert found.shape == wanted.shape
    assert np.abs(found - wanted).max() <= tolerance * np.abs(wanted).max()
