"""The pinned list of packages that the corpus is made from."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

PINNED = Path(__file__).with_name("packages.toml")


@dataclass(frozen=True, slots=True)
class Package:
    name: str
    language: str
    registry: str  # "pypi", "npm", "debian" or "debian-source"
    version: str
    licence: str
    split: str = "train"  # or "dev"
    folder: str = ""  # the only one to read, from the package's root

    @property
    def project(self) -> str:
        """The name, fit for a file."""
        return self.name.lstrip("@").replace("/", "-")


def read_packages(path: Path = PINNED) -> list[Package]:
    """Read a list with one table for each language and registry."""
    languages = tomllib.loads(path.read_text(encoding="utf-8"))
    return [
        Package(name, language, registry, **facts)
        for language, registries in languages.items()
        for registry, packages in registries.items()
        for name, facts in packages.items()
    ]
