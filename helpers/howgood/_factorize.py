"""`pandas.factorize`, with shorter ways for NumPy's two kinds of text."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

_HEAD = 1_000


def factorize(values: Any) -> tuple[np.ndarray, Any]:
    """Return a code per value (-1 if it is missing), and the distinct values in the order met."""
    if isinstance(values, np.ndarray) and values.dtype.kind == "U":
        return _by_bytes(values)
    if values.dtype == object:
        return _by_lookup(np.asarray(values))
    return pd.factorize(values)


def _by_bytes(texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Arrow hashes fixed-width text where it lies. pandas would make an object of each value."""
    buffers = [None, pa.py_buffer(np.ascontiguousarray(texts))]
    raw = pa.Array.from_buffers(pa.binary(texts.itemsize), len(texts), buffers).dictionary_encode()
    distinct = np.frombuffer(b"".join(raw.dictionary.to_pylist()), texts.dtype)
    return raw.indices.to_numpy(), distinct


def _by_lookup(objects: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first rows hold most classes, and a lookup reuses the hash that Python has kept."""
    known = pd.factorize(objects[:_HEAD])[1]
    if not all(isinstance(value, str) for value in known):
        return pd.factorize(objects)
    codes = pd.Index(known, dtype=object).get_indexer(pd.Index(objects, dtype=object, copy=False))
    unknown = np.flatnonzero(codes < 0)
    late_codes, late = pd.factorize(objects[unknown])
    codes[unknown] = np.where(late_codes < 0, -1, late_codes + len(known))
    return codes, np.concatenate([known, late])
