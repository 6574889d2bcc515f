"""How large Arrow data is as text. A few bytes can stand for a long text in every row."""

import re
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_FRAME = re.compile(rb"\x28\xb5\x2f\xfd|\x04\x22\x4d\x18")  # of zstd, of LZ4


def size_as_text(array: Any) -> int:
    kind = array.type
    if pa.types.is_dictionary(kind):
        sizes = _sizes(array.dictionary).take(array.indices)
        return array.indices.nbytes + pc.sum(sizes, min_count=0).as_py()
    if pa.types.is_run_end_encoded(kind):
        runs = np.diff(array.run_ends.to_numpy(), prepend=0)
        return int(runs @ _sizes(array.values).to_numpy().astype(float))
    if pa.types.is_string_view(kind) or pa.types.is_binary_view(kind):
        return pc.sum(_sizes(array), min_count=0).as_py()
    if pa.types.is_struct(kind):
        return sum(map(size_as_text, array.flatten()))
    if hasattr(kind, "value_type"):
        return size_as_text(array.flatten())
    return int(array.nbytes)


def _sizes(values: Any) -> Any:
    """Of each value; exact for texts, and the mean for anything else."""
    kind = values.type
    if len(values) and (pa.types.is_string_view(kind) or pa.types.is_binary_view(kind)):
        lengths = np.frombuffer(values.buffers()[1], np.int32)[::4]  # each view begins with one
        return pa.array(lengths[values.offset :][: len(values)])
    if kind in (pa.string(), pa.large_string(), pa.binary(), pa.large_binary()):
        return pc.binary_length(values).fill_null(0)
    return pa.repeat(values.nbytes // max(1, len(values)), len(values))


def size_unpacked(data: bytes) -> int:
    """Of an Arrow file's compressed buffers, each of which follows its size in 8 bytes."""
    starts = (found.start() for found in _FRAME.finditer(data) if found.start() % 8 == 0)
    sizes = (int.from_bytes(data[start - 8 : start], "little") for start in starts)
    return sum(size for size in sizes if size < 1 << 48)  # a larger one is a chance match
