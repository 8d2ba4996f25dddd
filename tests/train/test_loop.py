import os
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file

from typegloss.train.loop import Plan, Task, fit

PLAN = Plan(steps=30, rate=0.1, warmup=2, score_every=10, save_every=5)


def line_task(dropout=0.0, fail_after=None, batch=2):
    """Learn y = 3x."""
    torch.manual_seed(0)
    network = torch.nn.Sequential(torch.nn.Linear(1, 1), torch.nn.Dropout(dropout))
    x, calls = torch.linspace(-1, 1, 8).unsqueeze(1), []

    def loss(rows):
        calls.append(rows)
        if fail_after and len(calls) > fail_after:
            raise KeyboardInterrupt
        with torch.autocast("cpu", enabled=False):
            return (network(rows) - 3 * rows).square().mean()

    return Task(network, lambda epoch: x.roll(epoch).split(batch), loss, lambda: -float(loss(x)))


def test_an_interrupted_run_resumes_exactly(tmp_path):
    fit(line_task(0.2), PLAN, tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        fit(line_task(0.2, fail_after=18), PLAN, tmp_path / "parts")
    fit(line_task(0.2), PLAN, tmp_path / "parts")
    whole, parts = (load_file(tmp_path / run / "last.safetensors") for run in ("whole", "parts"))
    torch.testing.assert_close(parts, whole, rtol=0, atol=0)


def test_the_best_weights_are_kept_rather_than_the_last(tmp_path):
    task, seen = line_task(), []

    def score():
        seen.append(task.network[0].weight.item())
        return [0.0, 1.0, 0.5][len(seen) - 1]

    assert fit(Task(task.network, task.batches, task.loss, score), PLAN, tmp_path) == 1.0
    assert task.network[0].weight.item() == seen[1] != seen[2]


def test_two_processes_train_as_one_does_with_twice_the_batch(tmp_path):
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2"]
    local = ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    subprocess.run(
        [*torchrun, *local, __file__, tmp_path / "two"],
        check=True,
        timeout=200,
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"},
    )
    fit(line_task(batch=4), PLAN, tmp_path / "one")
    one, two = (load_file(tmp_path / run / "best.safetensors") for run in ("one", "two"))
    torch.testing.assert_close(two, one, rtol=1e-3, atol=1e-4)


if __name__ == "__main__":
    from pathlib import Path

    fit(line_task(), PLAN, Path(sys.argv[1]))
