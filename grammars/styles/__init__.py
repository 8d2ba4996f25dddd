"""The comment conventions. Each is one file that both reads and writes it."""
