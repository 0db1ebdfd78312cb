"""Serve an editor, by the Language Server Protocol on standard input and output."""

from argparse import ArgumentParser


def add(command: ArgumentParser) -> None:
    command.add_argument("--stdio", action="store_true", help="does nothing; some editors pass it")
