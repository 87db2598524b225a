"""Reads the float tensors of a TensorFlow checkpoint without TensorFlow.

The index is an uncompressed LevelDB table from names to BundleEntryProto messages. Only files that have passed a
hash check come here, so its checksums are not verified.
"""

import io
from collections.abc import Iterator

import numpy as np

FOOTER_BYTES = 48
DTYPE, SHAPE, OFFSET, SIZE = 1, 2, 4, 5  # fields of BundleEntryProto
DIMENSION, LENGTH = 2, 1  # of TensorShapeProto, and of its Dim
FLOAT32 = 1


def read_checkpoint(index: bytes, data: bytes) -> dict[str, np.ndarray]:
    footer = io.BytesIO(index[-FOOTER_BYTES:])
    _block(index, footer)  # the meta index comes first, and is empty
    tensors = {}
    for _, handle in _entries(_block(index, footer)):
        for name, message in _entries(_block(index, io.BytesIO(handle))):
            numbers, parts = _message(message)
            if name and numbers.get(DTYPE) == FLOAT32:
                shape = [_message(dim)[0][LENGTH] for dim in _message(parts[SHAPE][0])[1].get(DIMENSION, [])]
                tensors[name.decode()] = np.frombuffer(data, "<f4", numbers[SIZE] // 4, numbers.get(OFFSET, 0)).reshape(
                    shape
                )
    return tensors


def _varint(stream: io.BytesIO) -> int:
    value = shift = 0
    while (byte := stream.read(1)[0]) & 0x80:
        value |= (byte & 0x7F) << shift
        shift += 7
    return value | byte << shift


def _block(table: bytes, handle: io.BytesIO) -> bytes:
    offset = _varint(handle)
    return table[offset : offset + _varint(handle)]


def _entries(block: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each key is stored as the part that differs from the key before. A list of restart points ends the block."""
    end = len(block) - 4 * (int.from_bytes(block[-4:], "little") + 1)
    stream, key = io.BytesIO(block), b""
    while stream.tell() < end:
        shared, own, length = _varint(stream), _varint(stream), _varint(stream)
        key = key[:shared] + stream.read(own)
        yield key, stream.read(length)


def _message(message: bytes) -> tuple[dict[int, int], dict[int, list[bytes]]]:
    """A protocol buffer's integers and its nested messages, by field number."""
    numbers: dict[int, int] = {}
    parts: dict[int, list[bytes]] = {}
    stream = io.BytesIO(message)
    while stream.tell() < len(message):
        field, wire_type = divmod(_varint(stream), 8)
        if wire_type == 0:
            numbers[field] = _varint(stream)
        elif wire_type == 2:
            parts.setdefault(field, []).append(stream.read(_varint(stream)))
        else:
            stream.read(4)  # the entry's checksum, the only fixed-width field
    return numbers, parts
