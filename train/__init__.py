"""Corpus, training, evaluation, benchmarks and the papers' experiments."""
