"""The `tree` writer: a type-indexed Tree-LSTM with a copying decoder."""
