"""Language models that write a comment token by token, on llama.cpp and on CTranslate2."""

import json
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import ctranslate2
import gguf
from safetensors.torch import load_file

from typegloss.train.benchmark.timing import seconds

REPEATS = 5


def peer_seconds(folder: Path, prompt: int, comment: int, threads: int) -> dict[str, float]:
    """Time each engine, in 8 bits and already loaded, over so many tokens of prompt and comment."""
    with tempfile.TemporaryDirectory() as scratch:
        return {
            engine: run(folder, Path(scratch) / engine, prompt, comment, threads)
            for engine, run in (("llama.cpp", on_llama_cpp), ("CTranslate2", on_ctranslate2))
        }


def on_llama_cpp(folder: Path, converted: Path, prompt: int, comment: int, threads: int) -> float:
    write_gguf(folder, converted)
    options = f"-p 0 -n 0 -pg {prompt},{comment} -t {threads} -r {REPEATS} -o json".split()
    done = subprocess.run(
        ["llama-bench", "-m", converted, *options], capture_output=True, check=True
    )
    return float(median(json.loads(done.stdout)[0]["samples_ns"])) / 1e9


def on_ctranslate2(folder: Path, converted: Path, prompt: int, comment: int, threads: int) -> float:
    ctranslate2.converters.TransformersConverter(str(folder)).convert(str(converted), None, "int8")
    generator = ctranslate2.Generator(str(converted), intra_threads=threads)
    length = {"min_length": comment, "max_length": comment, "include_prompt_in_result": False}
    return median(
        seconds(lambda: generator.generate_batch([["the"] * prompt], **length))
        for _ in range(REPEATS)
    )


def write_gguf(folder: Path, path: Path) -> None:
    """Store the weights as Q8_0. `llama-bench` feeds random tokens, so it needs no tokenizer."""
    config = json.loads((folder / "config.json").read_bytes())
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])
    writer.add_tokenizer_model("none")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in load_file(folder / "model.safetensors").items():
        kind = gguf.GGMLQuantizationType["Q8_0" if tensor.dim() == 2 else "F32"]
        data = gguf.quantize(tensor.float().numpy(), kind)
        writer.add_tensor(str(names.get_name(name, (".weight",))), data, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
