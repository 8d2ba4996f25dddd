"""The sentences that typegloss itself wrote, which are no examples until somebody edits them."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from typegloss.grammars.declaration import Declaration, Slot
from typegloss.model.sentences import first_sentence, words


class Written:
    """Digests in a file that is only appended to, so that several processes can share it."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._digests: set[bytes] = set()
        self._bytes_read = 0

    def note(self, file: str, declaration: Declaration, sentences: Mapping[Slot, str]) -> None:
        new = {_digest(file, declaration, *item) for item in sentences.items()} - self._digests
        self._digests |= new
        if self._path and new:
            with suppress(OSError), open(self._path, "ab", opener=_private) as stream:
                stream.write(b"\n".join([b"", *sorted(new), b""]))

    def catch_up(self) -> None:
        """Read what earlier and other processes have noted."""
        if self._path:
            with suppress(OSError):
                if self._path.stat().st_size != self._bytes_read:
                    data = self._path.read_bytes()
                    self._digests.update(data.split())
                    self._bytes_read = len(data)

    def has(self, file: str, declaration: Declaration, slot: Slot, prose: str) -> bool:
        return bool(self._digests) and _digest(file, declaration, slot, prose) in self._digests


def _digest(file: str, declaration: Declaration, slot: Slot, prose: str) -> bytes:
    """Only words count: a style may wrap, escape and punctuate a sentence as it likes."""
    signature = [(param.name, param.type) for param in declaration.params]
    place = (file, declaration.owner, declaration.name, signature, slot.part.value, slot.name)
    text = ascii((place, words(first_sentence(prose))))
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest().encode()


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
