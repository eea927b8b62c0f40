"""Room for a vector for each token or mention. Those of a very long text would take gigabytes, and wait on disk."""

from copy import copy
from tempfile import TemporaryFile
from typing import Any

import numpy as np

from ..columns import table
from ..columns.arrays import Array


def empty_vectors(rows: int, width: int) -> Any:
    return VectorsOnDisk(rows, width) if rows > table.MANY_ROWS else np.zeros((rows, width), dtype=np.float16)


class VectorsOnDisk:
    """As much of a matrix as the encoder and a table need. Indexing chooses rows, and `astype` reads them."""

    dtype = np.dtype(np.float16)

    def __init__(self, rows: int, width: int) -> None:
        self._file, self._shape, self._rows = TemporaryFile(), (rows, width), np.arange(rows, dtype=np.int32)  # noqa: SIM115
        self._file.truncate(rows * width * self.dtype.itemsize)

    def __len__(self) -> int:
        return len(self._rows)

    def __setitem__(self, rows: slice, values: Array) -> None:
        self._file.seek(rows.start * self._shape[1] * self.dtype.itemsize)
        self._file.write(values.astype(self.dtype).tobytes())
        self._file.flush()

    def __getitem__(self, rows: Array | slice) -> "VectorsOnDisk":
        chosen = copy(self)
        chosen._rows = self._rows[rows]
        return chosen

    def astype(self, dtype: Any) -> Array:
        # Mapped anew each time, as pages that stay mapped count as the process's memory.
        return np.asarray(np.memmap(self._file, self.dtype, "r", shape=self._shape)[self._rows], dtype=dtype)
