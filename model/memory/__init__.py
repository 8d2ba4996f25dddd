"""The comments that a project already has, as examples for new ones."""
