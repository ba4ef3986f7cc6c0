"""Word vectors from a few sentences: python examples/word_vectors.py"""

import linalg_tutor as lt

TEXT = """
The cat drinks milk. The dog drinks water. The cat eats fish. The dog eats meat.
A king rules the land. A queen rules the land. A king wears gold. A queen wears silver.
"""

trace = lt.ppmi(TEXT, k=6, near="cat")
print(f"counts {trace['counts'].shape} became vectors {trace['vectors'].shape}\n")

# "cat" and "dog" never meet, but they keep the same company, so their vectors agree.
trace.steps[-1].show()

# Do the vectors depend on the window? Their axes are arbitrary, so compare them up to a rotation.
wider = lt.ppmi(TEXT, k=6, window=2)
lt.similarity(trace["vectors"], wider["vectors"]).steps[-1].show()
