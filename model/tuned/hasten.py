"""Turning a trained network into a faster one that can only write."""

import torch
from torch import Tensor, nn

from typegloss.model import int8
from typegloss.model.tuned.cache import Cache
from typegloss.model.tuned.config import PROSE
from typegloss.model.tuned.network import Adapted, Network
from typegloss.model.tuned.prompt import TRUNK, Token, encode

GROUPS = (
    ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"),
    ("self_attn.o_proj",),
    ("mlp.gate_proj", "mlp.up_proj"),
    ("mlp.down_proj",),
)
# Shaped like a prompt, to show how large each channel usually is.
SPECIMEN = """# java: Shelf, in Shelf
Book take(String title) {
if (!books.has(title)) throw new Error("no such book");
return books.remove(title);
}
Summary of take: Removes the book with the given title from this shelf
"""


@torch.no_grad()
def hasten(network: Network) -> None:
    """Quantise the base with the adapters' shared ranks merged in, where the processor gains."""
    if not int8.is_available(network.device):
        return
    spreads, cache = observe(network)
    # The first token, the same in every prompt, has values so large that 8 bits spoil all others.
    network.opening = [store[:, 0, :1].float().clone() for store in cache.stores.values()]
    for layer in network.base.layers:
        for names in GROUPS:
            maps = [layer.get_submodule(name) for name in names]
            weights = [old.merge() if isinstance(old, Adapted) else old.weight for old in maps]
            faster = int8.quantised(weights, spreads.pop(maps[0]))
            for name, old, new in zip(names, maps, faster, strict=True):
                layer.set_submodule(f"{name}.base" if isinstance(old, Adapted) else name, new)
        for name in ("input_layernorm", "post_attention_layernorm"):  # torch's takes fewer steps
            old = layer.get_submodule(name)
            norm = nn.RMSNorm(len(old.weight), old.variance_epsilon)
            norm.weight = old.weight
            layer.set_submodule(name, norm)
        layer.float()
    embeddings = network.base.embed_tokens
    network.head = int8.Int8Linear(embeddings.weight, spreads[network.head])
    # A copy lets go of the mapped file, and the hook makes all that follows float32.
    embeddings.weight = nn.Parameter(embeddings.weight.clone(), requires_grad=False)
    embeddings.register_forward_hook(lambda module, inputs, output: output.float())
    network.base.norm.float()


def observe(network: Network) -> tuple[dict[nn.Module, Tensor], Cache]:
    """Read the specimen, and note the spread of the inputs of each linear map."""
    spreads, cache = {}, Cache(1, [], network.device)
    cache.add_row()

    def note(module: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        x = inputs[0][0].float()
        spreads[module] = (x / x.abs().amax(1, keepdim=True)).square().mean(0).sqrt()

    watched = [layer.get_submodule(names[0]) for layer in network.base.layers for names in GROUPS]
    hooks = [module.register_forward_pre_hook(note) for module in [*watched, network.head]]
    ids = encode(SPECIMEN, network.tokenizer)
    tokens = network.table([[Token(id, PROSE, TRUNK, at) for at, id in enumerate(ids)]])
    network.head(network(tokens, cache))
    for hook in hooks:
        hook.remove()
    return spreads, cache
