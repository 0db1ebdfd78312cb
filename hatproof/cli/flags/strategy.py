"""Query, test or export the strategy behind a winning lemma."""

from argparse import ArgumentParser


def add(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE")
