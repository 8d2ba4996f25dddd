"""From a model folder to a writer that is ready to run."""

from pathlib import Path

import torch

from typegloss.model.brief import ModelError, Writer
from typegloss.model.calibration import Calibration
from typegloss.model.device import best_device
from typegloss.model.download import base_folder
from typegloss.model.store import Header
from typegloss.model.tree.writer import TreeWriter


def load_writer(folder: Path, header: Header, cuda: bool) -> tuple[Writer, Calibration]:
    device = best_device() if cuda else torch.device("cpu")
    try:
        calibration = Calibration(**header.settings["calibration"])
        writer: Writer
        if header.writer == "tree":
            writer = TreeWriter.load(folder, header.settings, device)
        else:
            base = require_base()
            from typegloss.model.tuned.writer import TunedWriter  # transformers is slow to import

            writer = TunedWriter.load(folder, header.settings, device, base)
    except (KeyError, TypeError, ValueError) as error:
        raise ModelError(f"{folder} does not hold a typegloss writer: {error!r}") from error
    writer.hasten()
    return writer, calibration


def require_base() -> Path:
    if (base := base_folder()) is None:
        raise ModelError("the tuned writer needs its base: run `typegloss model download`")
    return base
