import io
import shutil
import subprocess
import tarfile
import zipfile
from dataclasses import replace

import pytest

from typegloss.grammars.languages import named
from typegloss.train.corpus.build import build, sample_files
from typegloss.train.corpus.fetch import FetchError, fetch
from typegloss.train.corpus.packages import Package, read_packages
from typegloss.train.corpus.samples import read_samples
from typegloss.train.corpus.unpack import unpack

SHOP = Package("shop", "python", "pypi", "1.0", "MIT")
CODE = 'def total(prices):\n    """Add up the prices."""\n    return sum(prices)\n'


@pytest.fixture
def index(tmp_path, monkeypatch):
    """An empty cache, and a folder of wheels as pip's only source."""
    folder = tmp_path / "index"
    folder.mkdir()
    monkeypatch.setenv("TYPEGLOSS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_DISABLE_PIP_VERSION_CHECK", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    return folder


def write_wheel(folder, files):
    path = folder / "shop-1.0-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(
            "shop-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: shop\nVersion: 1.0"
        )
        wheel.writestr("shop-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any")
        for name, text in files.items():
            wheel.writestr(name, text)
    return path


def files_in(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if not p.is_dir())


def test_build_mines_what_is_missing_and_names_what_it_cannot_fetch(index):
    wheel = write_wheel(index, {"shop/sums.py": CODE})
    [failure] = build([replace(SHOP, name="absent"), replace(SHOP, split="dev")])
    assert failure.startswith("absent was not fetched")
    [path] = sample_files("dev")
    assert [list(s.targets.values()) for s in read_samples(path)] == [["Add up the prices."]]
    assert sample_files("train") == []

    wheel.unlink()
    path.unlink()
    assert build([replace(SHOP, split="dev")]) == []
    assert sample_files("dev") == [path]


def test_a_package_without_source_is_not_cached(index):
    write_wheel(index, {"shop/notes.txt": ""})
    with pytest.raises(FetchError, match="holds no python source"):
        fetch(SHOP)
    assert files_in(index.parent / "cache") == []


def test_a_wheel_gives_only_its_own_source_and_stays_in_its_folder(tmp_path):
    names = ["shop/a.py", "shop/tests/b.py", "shop/c.so", "../d.py", f"{tmp_path}/e.py"]
    wheel = write_wheel(tmp_path, dict.fromkeys(names, CODE) | {"shop/huge.py": CODE * 20_000})
    assert unpack(wheel, SHOP, tmp_path / "out") == 1
    assert files_in(tmp_path) == ["out/shop/a.py", wheel.name]


def test_a_tar_gives_no_links_and_only_the_named_folder(tmp_path):
    archive = tmp_path / "shop.tgz"
    with tarfile.open(archive, "w:gz") as tar:
        for name in ("shop-1.0/src/a.py", "shop-1.0/tools/b.py", "shop-1.0/src/../../c.py"):
            member = tarfile.TarInfo(name)
            member.size = len(CODE)
            tar.addfile(member, io.BytesIO(CODE.encode()))
        link = tarfile.TarInfo("shop-1.0/src/link.py")
        link.type, link.linkname = tarfile.SYMTYPE, "a.py"
        tar.addfile(link)
    unpack(archive, replace(SHOP, folder="src"), tmp_path / "out")
    assert files_in(tmp_path) == ["out/a.py", "shop.tgz"]
    assert (tmp_path / "out/a.py").read_text() == CODE


@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="needs dpkg-deb")
def test_a_debian_package_is_unpacked(tmp_path):
    root = tmp_path / "root"
    (root / "DEBIAN").mkdir(parents=True)
    (root / "DEBIAN/control").write_text("Package: shop\nVersion: 1.0-1\nArchitecture: all\n")
    (root / "usr").mkdir()
    (root / "usr/a.py").write_text(CODE)
    subprocess.run(["dpkg-deb", "--nocheck", "--build", root, tmp_path / "shop.deb"], check=True)
    unpack(tmp_path / "shop.deb", SHOP, tmp_path / "out")
    assert files_in(tmp_path / "out") == ["a.py"]


def test_the_pinned_list_is_permissive_and_split_by_project():
    packages = read_packages()
    assert len({package.project for package in packages}) == len(packages)
    for package in packages:
        assert named(package.language)
        assert package.registry in ("pypi", "npm", "debian", "debian-source")
        assert package.licence.startswith(("MIT", "BSD", "Apache", "ISC", "PSF", "Zlib", "Repoze"))
    languages = {package.language for package in packages}
    splits = {(package.language, package.split) for package in packages}
    assert splits >= {(language, "train") for language in languages}
    assert {split for _, split in splits} == {"train", "dev"}
