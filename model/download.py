"""Fetch the pretrained base of the `tuned` writer: the one use that typegloss has for a network."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from threading import Event
from typing import NamedTuple
from urllib.request import Request, urlopen

from typegloss.model.brief import ModelError, Stopped
from typegloss.model.cache import cache_dir

_CHUNK_BYTES = 1 << 20
_TIMEOUT_SECONDS = 60


class File(NamedTuple):
    name: str
    size: int
    sha256: str


class Base(NamedTuple):
    name: str
    revision: str
    files: tuple[File, ...]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


BASE = Base(
    name="HuggingFaceTB/SmolLM2-360M",
    revision="f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
    files=(
        File(
            "config.json",
            689,
            "34f7801487078de7e434e19162c497e5cc6ff397080e40e8586627cb68a5168a",
        ),
        File(
            "tokenizer.json",
            2_104_556,
            "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
        ),
        File(
            "model.safetensors",
            723_674_912,
            "7aaff6661428bed033abba9522bec81938678642cca3181fe752b6ca9e1e540f",
        ),
    ),
)


def base_folder(base: Base = BASE) -> Path | None:
    """Return the base's folder in the cache, or None unless all of it is there."""
    folder = _folder(base)
    return folder if all(_size(folder / file.name) == file.size for file in base.files) else None


def download(progress: Callable[[int, int], None], stop: Event, base: Base = BASE) -> Path:
    """Fetch what the cache lacks or holds damaged, and return the base's folder.

    `progress` is given the bytes that are done and their total. Raises `ModelError`, or `Stopped`
    soon after `stop` is set; the next call then carries on from where this one ended.
    """
    from filelock import FileLock, Timeout  # slow to import, and `base_folder` runs at each start

    folder, done = _folder(base), 0
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        with FileLock(folder / "lock", timeout=0, mode=0o600):
            for file in base.files:
                for size in _fetch(_address(base, file), folder / file.name, file):
                    progress(done + size, base.size)
                    if stop.is_set():
                        raise Stopped
                done += file.size
    except Timeout as error:
        raise ModelError(f"another typegloss is already downloading {base.name}") from error
    except (OSError, HTTPException, ValueError) as error:
        raise ModelError(f"cannot download {base.name} from {_endpoint()}: {error}") from error
    return folder


def remove(base: Base = BASE) -> None:
    """Delete the base, and any part of it, from the cache."""
    try:
        shutil.rmtree(_folder(base))
    except FileNotFoundError:
        pass
    except OSError as error:
        raise ModelError(f"cannot remove {base.name}: {error}") from error


def _fetch(address: str, path: Path, file: File) -> Iterator[int]:
    """Yield the file's size as it grows. It gets its own name only once it is verified."""
    if not _is_intact(path, file):
        path.unlink(missing_ok=True)
        partial = path.with_name(f"{path.name}.partial")
        partial.touch(mode=0o600)
        if _size(partial) < file.size:
            yield from _resume(address, partial, file.size)
        if _size(partial) < file.size:
            raise ModelError(f"the download of {file.name} broke off; start it again to resume")
        if not _is_intact(partial, file):
            partial.unlink()
            raise ModelError(f"{file.name} from {_endpoint()} has the wrong checksum; discarded it")
        partial.replace(path)
    yield file.size


def _resume(address: str, partial: Path, size: int) -> Iterator[int]:
    start = _size(partial)
    yield start
    request = Request(address, headers={"Range": f"bytes={start}-"} if start else {})
    with urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
        resumed = response.status == HTTPStatus.PARTIAL_CONTENT
        if not resumed and response.length not in (None, size):
            raise ModelError(f"{address} is not the expected file: it has {response.length} bytes")
        with partial.open("ab" if resumed else "wb") as stream:
            while chunk := response.read1(min(_CHUNK_BYTES, size - stream.tell())):
                stream.write(chunk)
                yield stream.tell()
            stream.flush()
            os.fsync(stream.fileno())


def _is_intact(path: Path, file: File) -> bool:
    if _size(path) != file.size:
        return False
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256


def _folder(base: Base) -> Path:
    return cache_dir("models") / f"{base.name.rpartition('/')[2]}-{base.revision[:12]}"


def _address(base: Base, file: File) -> str:
    return f"{_endpoint()}/{base.name}/resolve/{base.revision}/{file.name}"


def _endpoint() -> str:
    return (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0
