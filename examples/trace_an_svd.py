"""Trace an SVD, read its values, and ask where one entry came from."""

import linalg_tutor as lt

trace = lt.svd([[4, 11, 14], [8, 7, -2]])
trace.show()

print("exactly:", list(trace.exact("sigma")))
print("in floats:", trace["sigma"])
trace.why("U", 1, 2).show()
