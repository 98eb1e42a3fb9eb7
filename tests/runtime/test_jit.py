"""Compiled code is cached on disk, and must outlive damage to that cache."""

PROGRAM = """
import numpy as np
from scorer.runtime.jit import LazyJit

@LazyJit
def double(values):
    values[0] *= 2

LazyJit.expect_long_run()
double(values := np.array([21]))
print(values[0])
"""


def test_a_damaged_cache_is_compiled_again(run, tmp_path):
    (program := tmp_path / "program.py").write_text(PROGRAM)
    env = {"NUMBA_CACHE_DIR": tmp_path / "cache"}
    assert run("python", program, env=env).stdout == "42\n"
    cached = list(tmp_path.rglob("*.nb?"))
    assert cached
    for file in cached:
        file.write_bytes(b"damaged")
    assert run("python", program, env=env).stdout == "42\n"
    assert any(file.read_bytes() != b"damaged" for file in cached)
