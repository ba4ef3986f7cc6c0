"""What the benchmark commands share."""

import os
import platform
import subprocess
import sys
from pathlib import Path

TUTOR = [sys.executable, "-m", "linalg_tutor"]
# A child's recorded peak starts at its parent's, so a small process stands between the two.
WATCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def watch(command):
    """Run a command. Returns its seconds, and its peak resident memory in MB."""
    watcher = [sys.executable, "-c", WATCHER, *map(str, command)]
    seconds, peak = map(float, subprocess.check_output(watcher).split())
    return seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def print_machine():
    import numpy
    import psutil

    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    print(
        f"{names[0] if names else platform.processor()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 1e9:.0f} GB; Python {platform.python_version()}, "
        f"numpy {numpy.__version__}; load average {os.getloadavg()[0]:.1f} at the start.\n"
    )


def print_table(headings, rows):
    for row in (headings, ["---"] * len(headings), *rows):
        print("| " + " | ".join(row) + " |")
    print(flush=True)


def verdict(met):
    return "met" if met else "MISSED"
