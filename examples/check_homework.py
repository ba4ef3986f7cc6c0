"""Check a worksheet from Python, mend its mistake, and check it again."""

from pathlib import Path

import linalg_tutor as lt

sheet = Path(__file__).with_name("homework.txt").read_text(encoding="utf-8")

report = lt.check("svd", sheet)
for mistake in report.mistakes:
    print(f"Line {mistake.line}, {mistake.name} ({mistake.kind}): {mistake.message}\n")

# u2 has the wrong sign for v2. With Av2/σ2 in its place, every line is right.
lt.check("svd", sheet.replace("(-0.316, 0.949)", "(0.316, -0.949)")).show()
