"""Concrete games, and their file formats."""
