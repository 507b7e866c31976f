"""Records as they are stored and sent: a length, a payload, and a hash that links it to all before it."""

from array import array
from collections.abc import Iterator
from hashlib import blake2b

PREFIX = 4
LINK = 8


def link_after(link: bytes, payload: bytes | bytearray) -> bytes:
    return blake2b(link + payload, digest_size=LINK).digest()


def record_after(link: bytes, payload: bytes) -> bytes:
    return len(payload).to_bytes(PREFIX, "big") + payload + link_after(link, payload)


def payload_of(record: bytes) -> bytes:
    return record[PREFIX:-LINK]


def link_of(record: bytes) -> bytes:
    return record[-LINK:]


def linked_records(link: bytes, data: bytes) -> Iterator[bytes]:
    """The records at the start of `data` that follow on from `link`, up to the first that does not."""
    start = 0
    while start < len(data):
        end = start + PREFIX + int.from_bytes(data[start : start + PREFIX], "big") + LINK
        link = link_after(link, data[start + PREFIX : end - LINK])
        if data[end - LINK : end] != link:
            return
        yield data[start:end]
        start = end


class Chain:
    """A journal's records in memory, packed end to end."""

    def __init__(self, origin: bytes) -> None:
        self._origin = origin
        self._data = bytearray()
        self._ends = array("Q", [0])

    def __len__(self) -> int:
        return len(self._ends) - 1

    @property
    def size(self) -> int:
        return len(self._data)

    @property
    def tip(self) -> bytes:
        return self.link_at(len(self))

    def link_at(self, length: int) -> bytes:
        """The link after so many records."""
        end = self._ends[length]
        return bytes(self._data[end - LINK : end]) if length else self._origin

    def passes(self, length: int, link: bytes) -> bool:
        """Whether a journal of that length and last link is this one, or the start of it."""
        return length <= len(self) and self.link_at(length) == link

    def extend(self, data: bytes) -> int:
        """Add the records that follow on, and say how many bytes of `data` they were."""
        before = len(self._data)
        for record in linked_records(self.tip, data):
            self._data += record
            self._ends.append(len(self._data))
        return len(self._data) - before

    def cut(self, length: int) -> None:
        del self._ends[length + 1 :]
        del self._data[self._ends[-1] :]

    def after(self, length: int, most: int | None = None) -> bytes:
        """The records after so many, up to `most` of them."""
        stop = len(self) if most is None else min(length + most, len(self))
        return bytes(self._data[self._ends[min(length, stop)] : self._ends[stop]])

    def bytes_from(self, offset: int) -> bytes:
        return bytes(self._data[offset:])

    def batch_after(self, length: int, size: int) -> bytes:
        """Whole records after so many: about `size` bytes of them, and at least one if there are any."""
        count = 4096
        while len(batch := self.after(length, count)) > size and count > 1:
            count //= 2
        return batch

    def records(self, length: int = 0) -> Iterator[bytes]:
        return linked_records(self.link_at(length), self.after(length))
