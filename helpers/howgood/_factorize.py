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
    letters = np.ascontiguousarray(texts).view(np.uint32)
    narrow = letters.astype(np.min_scalar_type(letters.max(initial=0)))  # Often a quarter the size.
    kind = pa.binary(texts.itemsize // letters.itemsize * narrow.itemsize)
    raw = pa.Array.from_buffers(kind, len(texts), [None, pa.py_buffer(narrow)]).dictionary_encode()
    distinct = np.frombuffer(b"".join(raw.dictionary.to_pylist()), narrow.dtype)
    return raw.indices.to_numpy(), distinct.astype(np.uint32).view(texts.dtype)


def _by_identity(objects: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A model's answers are a few objects over and over, so only one of each need be read."""
    addresses = np.frombuffer(objects.tobytes(), np.intp)
    identities, found = pd.factorize(addresses)
    a_row_of = np.empty(len(found), np.intp)
    a_row_of[identities] = np.arange(len(objects))
    codes, distinct = pd.factorize(objects[a_row_of])
    return codes[identities], distinct
