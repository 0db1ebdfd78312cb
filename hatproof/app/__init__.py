"""The jobs: check, verify, compare and decide."""
