"""Weights on disk: one safetensors file that names its format, writer and configuration."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from safetensors import SafetensorError, safe_open

from typegloss.model.brief import ModelError

if TYPE_CHECKING:
    from torch import Tensor

FORMAT = 2
FILE_NAME = "model.safetensors"
WRITERS = ("tree", "tuned")


class Header(NamedTuple):
    writer: str
    settings: dict[str, Any]


def bundled(writer: str) -> Path:
    """The folder of the weights that ship with a writer."""
    return Path(__file__).parent / writer


def model_folder(choice: str) -> Path:
    """`choice` is a writer's name, or the folder of a trained model."""
    return bundled(choice) if choice in WRITERS else Path(choice).expanduser()


def read_header(folder: Path) -> Header:
    """Say what a model folder holds, without importing torch."""
    path = folder / FILE_NAME
    try:
        with safe_open(path, "numpy") as stored:
            header = json.loads((stored.metadata() or {})["typegloss"])
        if header["format"] > FORMAT:
            raise ModelError(f"{path} was written by a newer typegloss; upgrade to load it")
        if header["format"] == 1:  # it held a copy of the program's thresholds
            header["settings"].get("calibration", {}).pop("decline", None)
        return Header(header["writer"], header["settings"])
    except (OSError, SafetensorError) as error:
        raise ModelError(f"cannot read the weights in {path}: {error}") from error
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise ModelError(f"{path} does not hold typegloss weights") from error


def read_weights(folder: Path) -> dict[str, "Tensor"]:
    from safetensors.torch import load_file

    return load_file(folder / FILE_NAME)


def write_model(folder: Path, header: Header, weights: Mapping[str, "Tensor"]) -> None:
    """Store the weights in half precision."""
    metadata = {"typegloss": json.dumps({"format": FORMAT, **header._asdict()})}
    write_tensors(folder / FILE_NAME, {name: w.half() for name, w in weights.items()}, metadata)


def write_tensors(path: Path, tensors: Mapping[str, "Tensor"], metadata: dict[str, str]) -> None:
    """Replace the file in one step, so that a killed run leaves the one before."""
    from safetensors.torch import save_file

    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}.partial")
    save_file({name: t.detach().contiguous() for name, t in tensors.items()}, partial, metadata)
    partial.replace(path)
