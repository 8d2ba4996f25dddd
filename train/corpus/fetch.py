"""Download packages with their registries' own clients. No code of theirs is ever run."""

import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from typegloss.model.cache import cache_dir
from typegloss.train.corpus.packages import Package
from typegloss.train.corpus.unpack import unpack

DEBIAN_RELEASE = "bookworm"
# Wheels are only read, so every machine asks for the same ones.
_WHEELS = (
    *("--no-deps", "--only-binary=:all:", "--python-version=3.12"),
    *("--platform=manylinux_2_28_x86_64", "--platform=manylinux2014_x86_64"),
)


class FetchError(Exception):
    """A package cannot be had; the message says why."""


def fetch(package: Package) -> Path:
    """Return the folder of a package's source files, downloading them unless they are cached."""
    folder = cache_dir("corpus", "sources") / f"{package.project}-{package.version}"
    if not folder.exists():
        with TemporaryDirectory(dir=cache_dir("corpus")) as scratch:
            unpacked = Path(scratch, "unpacked")
            if not unpack(_download(package, Path(scratch)), package, unpacked):
                raise FetchError(f"{package.name} holds no {package.language} source.")
            unpacked.rename(folder)
    return folder


def _download(package: Package, folder: Path) -> Path:
    name, version = package.name, package.version
    match package.registry:
        case "pypi":
            _run(folder, sys.executable, "-m", "pip", "download", *_WHEELS, f"{name}=={version}")
            pattern = "*.whl"
        case "npm":
            _run(folder, "npm", "pack", "--ignore-scripts", f"{name}@{version}")
            pattern = "*.tgz"
        case "debian":
            _run(folder, *_apt(), "download", name)
            pattern = f"*[_a]{version}-*.deb"  # an epoch is written "1%3a"
        case "debian-source":
            _run(folder, *_apt(), "source", "--download-only", "--only-source", "--tar-only", name)
            pattern = f"*_{version}.orig.tar.*[z2]"
        case unknown:
            raise FetchError(f"{name} comes from an unknown registry, {unknown!r}.")
    for archive in folder.glob(pattern):
        return archive
    raise FetchError(f"{package.registry} no longer has version {version} of {name}.")


@cache
def _apt() -> list[str]:
    """Return an apt-get with private lists, from this machine's mirror, that needs no root."""
    home = cache_dir("corpus", "apt")
    (home / "lists" / "partial").mkdir(parents=True, exist_ok=True)
    mirror = _debian_mirror(home)
    sources = "".join(f"{kind} {mirror} {DEBIAN_RELEASE} main\n" for kind in ("deb", "deb-src"))
    (home / "sources.list").write_text(sources, encoding="utf-8")
    command = [
        "apt-get",
        f"-oDir::Etc::SourceList={home / 'sources.list'}",
        "-oDir::Etc::SourceParts=-",
        f"-oDir::State::Lists={home / 'lists'}",
        f"-oDir::Cache={home}",
    ]
    _run(home, *command, "update")
    return command


def _debian_mirror(folder: Path) -> str:
    listing = ("indextargets", "--no-release-info", "--format=$(REPO_URI)")
    for mirror in _run(folder, "apt-get", *listing).split():
        if mirror.endswith("/debian/"):
            return mirror
    raise FetchError("apt's sources name no Debian mirror.")


def _run(folder: Path, *command: str) -> str:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    except FileNotFoundError:
        raise FetchError(f"{command[0]} is not installed.") from None
    except subprocess.CalledProcessError as error:
        raise FetchError(error.stderr.strip()) from None
    return done.stdout
