"""Look for counterexamples to the statements that are not proved."""

from argparse import ArgumentParser

from .decide import seconds


def add(command: ArgumentParser) -> None:
    command.epilog = "The exit status is 1 if something is refuted, and 0 if not."
    command.add_argument("path", metavar="PATH", help="a .hat file, or a folder")
    command.add_argument("names", nargs="*", metavar="NAME", help="only these statements")
    command.add_argument(
        "-o",
        "--output",
        metavar="FILE.hat",
        help="write derivations of the opposite outcomes (- prints them)",
    )
    command.add_argument(
        "--timeout", type=seconds, default=10.0, metavar="SECONDS", help="for each statement (10)"
    )
    command.add_argument("--json", action="store_true", help="print the results as JSON")
