"""Write out or draw a lemma's game."""

from argparse import ArgumentParser


def add(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE")
