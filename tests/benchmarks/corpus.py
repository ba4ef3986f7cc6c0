"""Time word vectors on a real text and on a large made-up one, and print a Markdown table.

    python tests/benchmarks/corpus.py [CORPUS.txt]

Each row is one run of the command in a process of its own, from start-up to the written vectors.
The singular values are then compared with those that scipy's svds finds for the same table.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

K = 50
TOPICS = 200


def make_corpus(path, tokens, words):
    """Sentences of 20 words. Half follow Zipf's law, and half come from the sentence's topic."""
    random = np.random.default_rng(0)
    zipf = 1 / np.arange(1, words + 1)
    numbers = random.choice(words, tokens, p=zipf / zipf.sum())
    popularity = 1 / np.sqrt(np.arange(1, TOPICS + 1))
    topics = random.choice(TOPICS, tokens // 20 + 1, p=popularity / popularity.sum())
    on_topic = numbers - numbers % TOPICS + topics.repeat(20)[:tokens]
    numbers = np.where(random.random(tokens) < 0.5, numbers, on_topic % words)
    names = np.array([f"w{i}" for i in range(words)], dtype=object)
    with open(path, "w") as file:
        for start in range(0, tokens, 20):
            print(*names[numbers[start : start + 20]], file=file)


def run_command(path, window, output):
    """Seconds, and peak memory in bytes."""
    command = [sys.executable, "-m", "linalg_tutor", "ppmi", str(path), "-k", str(K)]
    command += ["--window", str(window), "-o", str(output)]
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    with process.stderr as errors:
        messages = errors.read().decode()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"The command failed on {path}:\n{messages}")
    return time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def against_svds(path, window):
    """Tokens, words, stored entries, and the largest difference in any σ."""
    from scipy.sparse.linalg import svds

    import linalg_tutor as lt

    trace = lt.ppmi(path, K, window=window)
    table = trace["ppmi"]
    expected = np.sort(svds(table, K, return_singular_vectors=False))[::-1]
    gap = np.abs(trace["sigma"] - expected).max()
    return len(trace["text.tokens"]), table.shape[0], (table != 0).sum(), gap


def apart(function, *arguments):
    """In another process, since a child's peak memory starts from its parent's."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", nargs="?", type=Path, help="a real text to run as well")
    parser.add_argument("--tokens", type=int, default=5_000_000)
    parser.add_argument("--words", type=int, default=20_000)
    parser.add_argument("--windows", type=int, nargs="+", default=[1, 5])
    options = parser.parse_args()
    print("| Corpus | Tokens | Words | Window | PPMI entries | Time | Peak memory | σ − svds |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        made = Path(folder, "generated")
        apart(make_corpus, made, options.tokens, options.words)
        for path in filter(None, [options.corpus, made]):
            for window in options.windows:
                seconds, peak = run_command(path, window, Path(folder, "vectors.npz"))
                tokens, words, entries, gap = apart(against_svds, path, window)
                print(
                    f"| {path.name} | {tokens:,} | {words:,} | {window} | {entries:,} "
                    f"| {seconds:.1f} s | {peak / 1e6:,.0f} MB | {gap:.0e} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
