"""The whole experiment on a language model: embed 512 words, compare the methods, and reduce.

    python examples/reference_model.py [MODEL]

The default is the reference model, a 2.7 GB download that needs the torch extra. The results go
in a folder named experiment.
"""

import subprocess
import sys
from pathlib import Path

model = sys.argv[1] if len(sys.argv) > 1 else "deepseek-ai/deepseek-coder-1.3b-base"
Path("experiment").mkdir(exist_ok=True)
words, reduced = "experiment/words.npz", "experiment/words64.npz"

for command in (
    ["embed", model, "--top", "512", "-o", words],
    ["compare", words, "--plot", "experiment"],
    ["reduce", words, "-k", "64", "--method", "keep-mean", "-o", reduced],
):
    print("\n$ linalg-tutor", *command, flush=True)
    if status := subprocess.call([sys.executable, "-m", "linalg_tutor", *command]):
        sys.exit(status)
