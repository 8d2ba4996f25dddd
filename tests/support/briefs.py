"""Briefs and samples from snippets, and a tiny stand-in for the pretrained base."""

from pathlib import Path

import torch
from tokenizers import ByteLevelBPETokenizer

from typegloss.grammars.languages import named
from typegloss.grammars.source import Source
from typegloss.model.author import Subject, brief_of


def subject_of(code, language="python"):
    source = Source(code, named(language))
    declaration = source.declarations()[-1]
    return Subject(Path("shop.py"), source, declaration, declaration.slots)


def brief(code, language="python"):
    return brief_of(subject_of(code, language), None)


def tiny_base(folder):
    from transformers import LlamaConfig, LlamaModel

    tokenizer = ByteLevelBPETokenizer()
    text = "def get_price(item): return item.price # Summary of Parameter Return value the of"
    tokenizer.train_from_iterator([text] * 2, vocab_size=320, show_progress=False)
    tokenizer.save(str(folder / "tokenizer.json"))
    torch.manual_seed(0)
    config = LlamaConfig(
        vocab_size=tokenizer.get_vocab_size(),
        hidden_size=64,
        intermediate_size=128,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        initializer_range=0.2,
    )
    LlamaModel(config).save_pretrained(folder)
    return folder
