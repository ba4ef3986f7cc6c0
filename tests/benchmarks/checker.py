"""How well the checker judges simulated students: false alarms, mistakes named, and time.

python tests/benchmarks/checker.py [--valid 500] [--faulty 50] [--seed 100]
"""

import argparse
import sys
import time
from pathlib import Path

from measuring import print_machine, print_table

import linalg_tutor as lt

sys.path.insert(0, str(Path(__file__).parents[1] / "checking"))
from students import FAULTS, is_named, sheets  # noqa: E402


def measure(task, label, drawn):
    count = accepted = named = slowest = 0
    for sheet in drawn:
        start = time.process_time()
        report = lt.check(task, str(sheet))
        slowest = max(slowest, time.process_time() - start)
        count, accepted, named = (
            count + 1,
            accepted + report.correct,
            named + is_named(sheet, report),
        )
    share = "" if label == "valid" else f"{named / count:.0%}"
    return [task, label, str(count), str(accepted), share, f"{slowest:.2f} s"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--valid", type=int, default=500, help="valid sheets for each task")
    parser.add_argument("--faulty", type=int, default=50, help="sheets for each kind of mistake")
    parser.add_argument("--seed", type=int, default=100)
    options = parser.parse_args()
    print_machine()
    rows = []
    for task, faults in FAULTS.items():
        rows.append(measure(task, "valid", sheets(task, options.valid, None, options.seed)))
        for fault in faults:
            rows.append(measure(task, fault, sheets(task, options.faulty, fault, options.seed)))
        small = sheets(task, options.faulty, "entry", options.seed, places=3, slip=0.05)
        rows.append(measure(task, "0.05 off in 3 decimals", small))
    print_table(["task", "sheets", "count", "accepted", "located and named", "slowest"], rows)


if __name__ == "__main__":
    main()
