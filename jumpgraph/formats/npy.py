"""numpy's .npy, for huge boards. It holds the jumps alone, and is never unpickled."""

import io
import math
import tokenize

import numpy as np

from jumpgraph.formats.source import Source
from jumpgraph.formats.table import FileKind, Table
from jumpgraph.support.errors import BoardError

MAGIC = b"\x93NUMPY"


def read(data: bytes, source: Source) -> Table:
    """`np.load` would allocate whatever the header promises, and copy the cells once more."""
    file = io.BytesIO(data)
    try:
        major, _ = np.lib.format.read_magic(file)
        readers = np.lib.format.read_array_header_1_0, np.lib.format.read_array_header_2_0
        shape, is_fortran, dtype = readers[major > 1](file)
        if dtype.kind not in "biuf":
            raise source.error(None, f"the array holds {dtype.name} values; a board holds numbers")
        source.check_shape(None, shape)
        promised = math.prod(shape) * dtype.itemsize
        found = len(data) - file.tell()
        if found != promised:
            cause = f"the header promises {promised:,} bytes, but the file holds {found:,}"
            raise source.error(None, cause)
        cells = np.frombuffer(data, dtype, offset=file.tell())
        return Table(FileKind.NPY, cells.reshape(shape, order="F" if is_fortran else "C"))
    except BoardError:
        raise
    except (ValueError, TypeError, IndexError, SyntaxError, RecursionError, tokenize.TokenError):
        raise source.error(None, "this is no .npy file, or its header is damaged") from None
