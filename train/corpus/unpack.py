"""Copy source files out of an archive: plain files only, and never outside the folder given."""

import subprocess
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from typegloss.grammars.languages import named
from typegloss.train.corpus.own_code import MOST_BYTES, is_own_code
from typegloss.train.corpus.packages import Package


class _Member(NamedTuple):
    path: PurePosixPath  # from the package's root
    size: int
    open: Callable[[], IO[bytes] | None]


def unpack(archive: Path, package: Package, folder: Path) -> int:
    """Write the package's own source files into `folder`, and return how many there are."""
    written = 0
    for member in _members(archive):
        if _is_wanted(member, package) and (content := member.open()):
            target = folder / member.path.relative_to(package.folder)
            target.parent.mkdir(parents=True, exist_ok=True)
            with content:
                target.write_bytes(content.read(MOST_BYTES))
            written += 1
    return written


def _is_wanted(member: _Member, package: Package) -> bool:
    path = member.path
    return (
        member.size <= MOST_BYTES
        and path.suffix in _suffixes(package.language)
        and path.is_relative_to(package.folder)
        and not any(part == ".." or {"/", "\\", ":"} & set(part) for part in path.parts)
        and is_own_code(Path(path))
    )


def _suffixes(language: str) -> tuple[str, ...]:
    headers = (".h",) if language == "c" else ()  # which are read as C++
    return (*named(language).suffixes, *headers)


def _members(archive: Path) -> Iterator[_Member]:
    if archive.suffix == ".whl":
        with zipfile.ZipFile(archive) as wheel:
            for info in wheel.infolist():
                path = PurePosixPath(info.filename)
                yield _Member(path, info.file_size, partial(wheel.open, info))
    elif archive.suffix == ".deb":
        command = ["dpkg-deb", "--fsys-tarfile", str(archive)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as contents:
            yield from _tar_members(contents.stdout)
    else:
        with archive.open("rb") as stream:
            yield from _tar_members(stream)


def _tar_members(stream: IO[bytes] | None) -> Iterator[_Member]:
    """Yield the plain files, less the top folder that each registry wraps them in."""
    with tarfile.open(fileobj=stream, mode="r|*") as tar:
        for info in tar:
            if info.isfile():
                path = PurePosixPath(*PurePosixPath(info.name).parts[1:])
                yield _Member(path, info.size, partial(tar.extractfile, info))
