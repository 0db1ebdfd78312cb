"""Write the LaTeX appendix."""

from argparse import ArgumentParser


def add(command: ArgumentParser) -> None:
    command.add_argument("paths", nargs="+", metavar="PATH")
