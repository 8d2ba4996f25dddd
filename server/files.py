"""Reading a source file, and replacing it so that it is at all times wholly old or wholly new."""

import codecs
import io
import os
import shutil
import stat
import tempfile
import tokenize
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from typegloss.grammars.declaration import Edit, apply
from typegloss.grammars.languages import for_path
from typegloss.grammars.source import MAX_BYTES, Refused, Source


class FileError(Exception):
    """A file cannot be handled, and is untouched; the message gives the cause but not the name."""


@dataclass(frozen=True, slots=True)
class SourceFile:
    path: Path
    data: bytes  # as on disk
    encoding: str
    source: Source

    def edited(self, edits: Sequence[Edit]) -> bytes:
        """Return the file's bytes after the edits, in its own encoding."""
        if self.source.text.encode(self.encoding) != self.data:
            raise FileError(f"saving it as {self.encoding} would change some of its bytes")
        try:
            return apply(self.source.data, edits).decode().encode(self.encoding)
        except UnicodeEncodeError as error:
            character = error.object[error.start]
            raise FileError(f"{self.encoding} has no {character!r} for a new comment") from error


def read(path: Path) -> SourceFile:
    """Read and parse a file, or raise `FileError`."""
    data = read_bytes(path)
    if (language := for_path(path)) is None:
        raise FileError("not in a language that typegloss knows")
    encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    try:
        if language.name == "python":
            encoding = _declared_encoding(data)
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(f"line {line} is not {error.encoding} text; save it as UTF-8") from error
    except (SyntaxError, LookupError, UnicodeError) as error:
        raise FileError(f"cannot tell its encoding ({error}); save it as UTF-8") from error
    if "\0" in text:
        raise FileError("binary, or UTF-16: it holds a null byte")
    try:
        return SourceFile(path, data, encoding, Source(text, language))
    except Refused as error:
        raise FileError(str(error)) from error


def read_bytes(path: Path) -> bytes:
    """Return the bytes of a plain file within the size limit, or raise `FileError`."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FileError("not a plain file")
        if status.st_size > MAX_BYTES:
            raise FileError(f"larger than the limit of {MAX_BYTES:,} bytes")
        return path.read_bytes()
    except OSError as error:
        raise FileError(error.strerror) from error


def replace(path: Path, old: bytes, data: bytes) -> None:
    """Put `data` in the place of `old`, with the file's mode and owner, or raise `FileError`."""
    try:
        status = path.stat()
        if not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
            raise FileError("read-only")
        if status.st_nlink > 1:
            raise FileError("it has other hard links, which would be left with the old text")
        handle, name = tempfile.mkstemp(prefix=".typegloss-", suffix=".tmp", dir=path.parent)
        try:
            with os.fdopen(handle, "wb") as stream:
                _copy_attributes(path, status, name)
                stream.write(data)
                stream.flush()
                os.fsync(handle)
            if path.read_bytes() != old:  # last, so that no slow step follows it
                raise FileError("changed by someone else meanwhile; run again")
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"cannot be replaced: {error.strerror}") from error


def _declared_encoding(data: bytes) -> str:
    return tokenize.detect_encoding(io.BytesIO(data).readline)[0]


def _copy_attributes(path: Path, status: os.stat_result, copy: str) -> None:
    if os.name == "posix":
        with suppress(PermissionError):  # only root may give a file away
            os.chown(copy, -1, status.st_gid)
            os.chown(copy, status.st_uid, -1)
    shutil.copystat(path, copy)
