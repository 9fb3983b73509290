"""numpy's .npy, for huge boards. It holds the jumps alone, and is never unpickled."""

import io
import math
import tokenize
from typing import BinaryIO

import numpy as np

from jumpgraph.formats.source import Draft, Source

MAGIC = b"\x93NUMPY"

_CHUNK = 2**24


def read(head: bytes, rest: BinaryIO, source: Source) -> Draft:
    """Read a file whose first bytes are `head`. Memory follows the file, not its header's claim."""
    header = io.BytesIO(head)
    try:
        major, _ = np.lib.format.read_magic(header)
        readers = np.lib.format.read_array_header_1_0, np.lib.format.read_array_header_2_0
        shape, fortran_order, dtype = readers[major > 1](header)
    except (ValueError, TypeError, IndexError, SyntaxError, RecursionError, tokenize.TokenError):
        raise source.error(None, "this is no .npy file, or its header is damaged") from None
    if dtype.kind not in "biuf":
        raise source.error(None, f"the array holds {dtype.name} values; a board holds numbers")
    source.check_shape(None, shape)

    data, size = bytearray(header.read()), math.prod(shape) * dtype.itemsize
    while len(data) <= size and (chunk := rest.read(_CHUNK)):
        data += chunk
    if len(data) != size:
        found = f"only {len(data):,}" if len(data) < size else "more"
        raise source.error(None, f"the header promises {size:,} bytes, but the file holds {found}")
    jumps = np.frombuffer(data, dtype=dtype).reshape(shape, order="F" if fortran_order else "C")
    return Draft("npy", "numpy array", jumps)
