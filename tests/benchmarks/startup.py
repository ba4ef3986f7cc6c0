"""How long the command takes to start, beside the imports that it cannot avoid.

python tests/benchmarks/startup.py [--rounds 15]
"""

import argparse
import os
import statistics
import subprocess
import sys
import time

from measuring import TUTOR, print_machine, print_table, verdict

# The command's arguments, the bare imports to hold it against, and the largest ratio allowed.
CASES = [
    (["--help"], "import click", 3.0),
    (["svd", "[4 11 14; 8 7 -2]"], "import numpy, sympy, rich.console", 1.5),
]


def seconds(command):
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # as after an install
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True, env=environment)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    rounds = parser.parse_args().rounds
    print_machine()
    rows = []
    for arguments, imports, most in CASES:
        commands = [*TUTOR, *arguments], [sys.executable, "-c", imports]
        turns = [[seconds(command) for command in commands] for _ in range(rounds + 1)]
        ours, bare = (statistics.median(times[1:]) for times in zip(*turns, strict=True))
        rows.append(
            [f"`{' '.join(arguments)}`", f"{ours * 1000:.0f} ms", f"`{imports}`"]
            + [
                f"{bare * 1000:.0f} ms",
                f"{ours / bare:.2f}×",
                f"{most}×, {verdict(ours <= most * bare)}",
            ]
        )
    print_table(["Command", "Time", "Against", "Time", "Ratio", "Target"], rows)


if __name__ == "__main__":
    main()
