"""Fetch and mine whatever the cache lacks of the corpus."""

from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tqdm import tqdm

from typegloss.model.cache import cache_dir
from typegloss.train.corpus import wikisql as questions
from typegloss.train.corpus.fetch import FetchError, fetch
from typegloss.train.corpus.mine import mine
from typegloss.train.corpus.packages import Package, read_packages
from typegloss.train.corpus.samples import write_samples

MOST_PYTHON_SAMPLES = 2_500
MOST_OTHER_SAMPLES = 1_500
MOST_SQL_SAMPLES = 3_000


def build(
    packages: Iterable[Package] | None = None, wikisql: Path | None = None, jobs: int = 1
) -> list[str]:
    """Make a samples file for each package that has none; the pinned list is the default.

    `wikisql` is the folder of that data set, without which there is no SQL. Returns a message for
    each package that could not be fetched; the others are mined all the same.
    """
    if wikisql and not (path := _samples_path("train", questions.PROJECT)).exists():
        write_samples(path, questions.mine_wikisql(wikisql, MOST_SQL_SAMPLES))
    wanted = read_packages() if packages is None else packages
    missing = [each for each in wanted if not _samples_path(each.split, each.project).exists()]
    folders, failures = {}, []
    for package in tqdm(missing, "Fetching", unit="package", disable=None):
        try:
            folders[package] = fetch(package)
        except FetchError as error:
            failures.append(f"{package.name} was not fetched: {error}")
    with ProcessPoolExecutor(jobs) as workers:
        done = workers.map(_mine_package, folders.keys(), folders.values())
        list(tqdm(done, "Mining", total=len(folders), unit="package", disable=None))
    return failures


def sample_files(split: str) -> list[Path]:
    """List the samples files that "train" or "dev" has so far."""
    return sorted(cache_dir("corpus", "samples", split).glob("*.jsonl"))


def _mine_package(package: Package, folder: Path) -> None:
    limit = MOST_PYTHON_SAMPLES if package.language == "python" else MOST_OTHER_SAMPLES
    samples = mine(package.project, folder, limit)
    write_samples(_samples_path(package.split, package.project), samples)


def _samples_path(split: str, project: str) -> Path:
    return cache_dir("corpus", "samples", split) / f"{project}.jsonl"
