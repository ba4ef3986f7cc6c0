"""Time and resident memory of reduce and apply, on files of two sizes.

python tests/benchmarks/scale.py [npy] [safetensors] [parquet] [shards] [--rows 1000000]

Each file is written to the temporary folder (3 GB by default) and deleted after its turn.
"""

import argparse
import json
import struct
import tempfile
from pathlib import Path

import numpy as np
from measuring import TUTOR, print_machine, print_table, verdict, watch

WIDTH, K, BLOCK = 768, 64, 10_000
MOST_MB = 600


def blocks(n):
    """Rows with a shared direction and a falling spectrum, as embeddings have."""
    random = np.random.default_rng(0)
    rotation = np.linalg.qr(random.standard_normal((WIDTH, WIDTH)))[0]
    mixing = ((np.arange(1, WIDTH + 1) ** -0.25)[:, None] * rotation).astype(np.float32)
    mean = 0.15 * random.standard_normal(WIDTH, np.float32)
    for start in range(0, n, BLOCK):
        yield random.standard_normal((min(BLOCK, n - start), WIDTH), np.float32) @ mixing + mean


def npy(path, n):
    with open(path, "wb") as file:
        header = {"descr": "<f4", "fortran_order": False, "shape": (n, WIDTH)}
        np.lib.format.write_array_header_1_0(file, header)
        file.writelines(blocks(n))


def safetensors(path, n):
    tensor = {"dtype": "F32", "shape": [n, WIDTH], "data_offsets": [0, 4 * n * WIDTH]}
    header = json.dumps({"vectors": tensor}).encode()
    with open(path, "wb") as file:
        file.write(struct.pack("<Q", len(header)) + header)
        file.writelines(blocks(n))


def parquet(path, n):
    import pyarrow as pa
    import pyarrow.parquet as pq

    schema = pa.schema({"vector": pa.list_(pa.float32(), WIDTH)})
    with pq.ParquetWriter(path, schema, use_dictionary=False) as writer:
        for block in blocks(n):
            writer.write_table(
                pa.table([pa.FixedSizeListArray.from_arrays(block.ravel(), WIDTH)], schema=schema)
            )


def shards(path, n):
    path.mkdir()
    for number, block in enumerate(blocks(n)):
        np.save(path / f"part-{number:05}.npy", block)


FORMATS = {write.__name__: write for write in (npy, safetensors, parquet, shards)}


def measure(name, n, method):
    with tempfile.TemporaryDirectory() as folder:
        source, out, saved = (Path(folder) / f for f in (f"X.{name}", "out.npy", "reducer"))
        FORMATS[name](source, n)
        options = ["-k", K, "--method", method, "--save", saved]
        reducing = watch([*TUTOR, "reduce", source, *options, "-o", out])
        applying = watch([*TUTOR, "apply", saved, source, "-o", out])
        assert np.load(out, mmap_mode="r").shape == (n, K)
    return reducing, applying


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", help=f"any of {', '.join(FORMATS)} (default: all)")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--method", default="pca")
    options = parser.parse_args()
    if unknown := set(options.formats) - set(FORMATS):
        parser.error(f"unknown format: {', '.join(unknown)}")
    print_machine()
    sizes, rows = (options.rows // 10, options.rows), []
    for name in options.formats or FORMATS:
        small, large = (measure(name, n, options.method) for n in sizes)
        for command, few, many in zip(("reduce", "apply"), small, large, strict=True):
            times = [f"{few[0]:.1f} s", f"{many[0]:.1f} s", f"{many[0] / few[0]:.1f}×"]
            peaks = [f"{few[1]:.0f} MB", f"{many[1]:.0f} MB", verdict(many[1] < MOST_MB)]
            rows.append([f"{command}, {name}", *times, *peaks])
    few, many = (f"{n:,} rows" for n in sizes)
    work = f"{WIDTH} → {K} by {options.method}"
    print_table(
        [work, few, many, "Ratio", f"Peak, {few}", f"Peak, {many}", f"< {MOST_MB} MB"], rows
    )


if __name__ == "__main__":
    main()
