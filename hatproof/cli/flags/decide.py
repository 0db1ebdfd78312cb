"""Settle a concrete game, and write the derivation."""

from argparse import ArgumentParser


def add(command: ArgumentParser) -> None:
    command.add_argument("game", metavar="GAME")
