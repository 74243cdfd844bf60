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
    if values.dtype == object and len(set(map(id, np.asarray(values)[:_HEAD]))) < _HEAD / 2:
        return _by_identity(np.asarray(values))
    return pd.factorize(values)


def _by_bytes(texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Arrow hashes fixed-width text where it lies. pandas would make an object of each value."""
    buffers = [None, pa.py_buffer(np.ascontiguousarray(texts))]
    raw = pa.Array.from_buffers(pa.binary(texts.itemsize), len(texts), buffers).dictionary_encode()
    distinct = np.frombuffer(b"".join(raw.dictionary.to_pylist()), texts.dtype)
    return raw.indices.to_numpy(), distinct


def _by_identity(objects: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A model's answers are a few objects over and over, so only one of each need be read."""
    addresses = np.frombuffer(objects.tobytes(), np.intp)
    identities, found = pd.factorize(addresses)
    a_row_of = np.empty(len(found), np.intp)
    a_row_of[identities] = np.arange(len(objects))
    codes, distinct = pd.factorize(objects[a_row_of])
    return codes[identities], distinct
