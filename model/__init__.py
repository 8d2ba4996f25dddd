"""Typed trees to sentences."""
