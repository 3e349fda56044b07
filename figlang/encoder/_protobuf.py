"""As much of Protocol Buffers' wire format as an ONNX graph needs.

The onnx package does this too, but importing it takes 0.75 s, which would double a cold start.
"""

import struct
from collections import defaultdict
from typing import Any

_VARINT, _FIXED64, _BYTES, _FIXED32 = 0, 1, 2, 5


def message(*fields: tuple[int, int | float | str | bytes]) -> bytes:
    """Encode fields, each a number and a value. An inner message is given as its bytes.

    >>> message((1, 300), (2, "hi")).hex(" ")
    '08 ac 02 12 02 68 69'
    """
    parts = []
    for number, value in fields:
        if isinstance(value, int):
            parts += [_varint(number << 3 | _VARINT), _varint(value % 2**64)]
        elif isinstance(value, float):
            parts += [_varint(number << 3 | _FIXED32), struct.pack("<f", value)]
        else:
            content = value.encode() if isinstance(value, str) else value
            parts += [_varint(number << 3 | _BYTES), _varint(len(content)), content]
    return b"".join(parts)


def parse(content: bytes) -> dict[int, list[Any]]:
    """The values of each field of a message: integers, or bytes for all other kinds."""
    fields: dict[int, list[Any]] = defaultdict(list)
    offset = 0
    while offset < len(content):
        key, offset = _read_varint(content, offset)
        if size := {_FIXED64: 8, _FIXED32: 4}.get(key & 7, 0):
            value = size
        else:
            value, offset = _read_varint(content, offset)
        if key & 7 == _VARINT:
            fields[key >> 3].append(value)
        else:
            fields[key >> 3].append(content[offset : offset + value])
            offset += value
    return fields


def _varint(value: int) -> bytes:
    digits = bytearray()
    while value > 127:
        digits.append(value & 127 | 128)
        value >>= 7
    digits.append(value)
    return bytes(digits)


def _read_varint(content: bytes, offset: int) -> tuple[int, int]:
    value = 0
    for count, byte in enumerate(content[offset : offset + 10]):
        value |= (byte & 127) << 7 * count
        if byte < 128:
            return value, offset + count + 1
    raise ValueError("a number in it is cut short")
