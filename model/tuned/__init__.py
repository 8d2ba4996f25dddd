"""The `tuned` writer: a pretrained language model with typed adapters."""
