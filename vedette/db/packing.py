"""The compression of all that is stored packed: Zstandard frames, each with a checksum."""

import threading

import zstandard

_LEVEL = 1  # nearly as small as the default of 3 on short texts, in half the time
_LEVEL_WITH_BASE = 6  # a lower one overlooks much of a long base


class _Coders(threading.local):
    """They take longer to make than to use, and serve one thread each."""

    def __init__(self) -> None:
        self.packer = zstandard.ZstdCompressor(_LEVEL, write_checksum=True)
        self.unpacker = zstandard.ZstdDecompressor()


_coders = _Coders()


def pack(text: bytes, base: bytes = b"") -> bytes:
    """What the text shares with `base` takes almost no room. `unpack` then needs the same base."""
    if not base:
        return _coders.packer.compress(text)
    return zstandard.ZstdCompressor(_LEVEL_WITH_BASE, _dictionary(base), write_checksum=True).compress(text)


def unpack(packed: bytes, base: bytes = b"") -> bytes:
    return (zstandard.ZstdDecompressor(_dictionary(base)) if base else _coders.unpacker).decompress(packed)


def _dictionary(base: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(base, zstandard.DICT_TYPE_RAWCONTENT)
