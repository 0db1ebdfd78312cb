"""Write the theorems and their proofs as a Coq project."""

from argparse import ArgumentParser


def add(command: ArgumentParser) -> None:
    command.add_argument(
        "paths", nargs="+", metavar="PATH", help="a .hat file, a folder of them, or a certificate (.json)"
    )
    command.add_argument("-o", "--output", required=True, metavar="DIR", help="the project's folder")
    command.add_argument(
        "--only",
        action="append",
        default=[],
        metavar="NAME",
        help="only this result and what it needs (repeatable)",
    )
