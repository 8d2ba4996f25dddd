"""The published experiments behind typegloss."""
