"""The one training loop: resumable, on the CPU or CUDA, in one process or under `torchrun`."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Generic, TypeVar

import torch
from safetensors import safe_open
from safetensors.torch import load_file
from torch import Tensor, distributed, nn
from tqdm import tqdm

from typegloss.model.device import has_fast_bfloat16
from typegloss.model.store import write_tensors

Batch = TypeVar("Batch")


@dataclass(frozen=True)
class Plan:
    """The rate warms up, stays level, then falls, so a resumed run may change `steps`."""

    steps: int
    rate: float = 1e-3
    warmup: int = 100
    cooldown: float = 0.4  # the share of the steps over which the rate falls to zero
    weight_decay: float = 0.01
    score_every: int = 1000
    save_every: int = 100
    seed: int = 0

    def rate_at(self, step: int) -> float:
        left = (self.steps - step) / (self.cooldown * self.steps)
        return self.rate * min((step + 1) / self.warmup, 1.0, left)


@dataclass(frozen=True)
class Task(Generic[Batch]):
    network: nn.Module
    batches: Callable[[int], Sequence[Batch]]  # those of one epoch, the same at every call
    loss: Callable[[Batch], Tensor]
    score: Callable[[], float]  # on development data; higher is better


def fit(task: Task[Batch], plan: Plan, folder: Path) -> float:
    """Train from the checkpoint in `folder`, if any; load the best weights and give their score."""
    # The CPU's kernels are compiled for each shape, and ragged batches have very many.
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "2500")
    torch.set_flush_denormal(True)
    rank, processes = join_group()
    weights = {name: w for name, w in task.network.named_parameters() if w.requires_grad}
    device = next(iter(weights.values())).device
    optimizer = torch.optim.AdamW(
        weights.values(), betas=(0.9, 0.98), weight_decay=plan.weight_decay, fused=True
    )
    last, best = folder / "last.safetensors", folder / "best.safetensors"
    start, top = resume(last, weights, optimizer) if last.exists() else (0, float("-inf"))
    objective: nn.Module = Objective(task)
    if processes > 1:
        objective = nn.parallel.DistributedDataParallel(objective, find_unused_parameters=True)
    batches = islice(endless(task), start * processes + rank, None, processes)
    bar = tqdm(total=plan.steps, initial=start, disable=rank > 0, mininterval=5, unit="step")
    smoothed = 0.0
    for step, batch in zip(range(start, plan.steps), batches, strict=False):
        torch.manual_seed((plan.seed * 1_000_003 + step) * processes + rank)
        optimizer.param_groups[0]["lr"] = plan.rate_at(step)
        objective.train()
        with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device)):
            loss = objective(lambda batch=batch: task.loss(batch))
        loss.backward()
        nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        smoothed += (loss.item() - smoothed) / min(step - start + 1, 100)
        bar.set_postfix(loss=f"{smoothed:.3f}", refresh=False)
        bar.update()
        done = step + 1
        if rank == 0 and (done % plan.score_every == 0 or done == plan.steps):
            score = measure(task)
            bar.write(f"step {done}: loss {smoothed:.3f}, development score {score:.3f}")
            if score >= top:  # a small held-out set ties early, long before training is done
                top = score
                write_tensors(best, weights, {})
        if rank == 0 and (done % plan.save_every == 0 or done == plan.steps):
            save(last, weights, optimizer, done, top)
    bar.close()
    if rank == 0:
        task.network.load_state_dict(load_file(best), strict=False)
    task.network.eval()
    return top


class Objective(nn.Module):
    """Puts the loss inside `forward`, where DistributedDataParallel watches for it."""

    def __init__(self, task: Task[Batch]) -> None:
        super().__init__()
        self.network = task.network

    def forward(self, loss: Callable[[], Tensor]) -> Tensor:
        return loss()


def join_group() -> tuple[int, int]:
    """Give this process's rank and the number of processes."""
    if "RANK" not in os.environ:
        return 0, 1
    if not distributed.is_initialized():
        distributed.init_process_group()
    return distributed.get_rank(), distributed.get_world_size()


def endless(task: Task[Batch]) -> Iterator[Batch]:
    for epoch in count():
        yield from task.batches(epoch)


def measure(task: Task[Batch]) -> float:
    task.network.eval()
    with torch.no_grad():
        return task.score()


def save(
    path: Path,
    weights: dict[str, nn.Parameter],
    optimizer: torch.optim.Optimizer,
    step: int,
    top: float,
) -> None:
    moments = {
        f"{name}/{key}": value
        for name, weight in weights.items()
        for key, value in optimizer.state[weight].items()
    }
    write_tensors(path, weights | moments, {"progress": json.dumps([step, top])})


def resume(
    path: Path, weights: dict[str, nn.Parameter], optimizer: torch.optim.Optimizer
) -> tuple[int, float]:
    with safe_open(path, "pt") as checkpoint:
        for key in checkpoint.keys():  # noqa: SIM118
            name, _, moment = key.partition("/")
            value = checkpoint.get_tensor(key).to(weights[name].device, copy=True)
            if moment:
                optimizer.state[weights[name]][moment] = value
            else:
                weights[name].data.copy_(value)
        step, top = json.loads(checkpoint.metadata()["progress"])
    return step, top
