"""Check derivations, for all values of their parameters."""

from argparse import ArgumentParser


def add(command: ArgumentParser) -> None:
    command.add_argument("paths", nargs="+", metavar="PATH", help="a .hat file, or a folder of them")
    add_report_flags(command)
    command.add_argument(
        "--certificate", metavar="FILE", help="write a certificate (- prints it), if all is proved"
    )
    command.add_argument("--watch", action="store_true", help="check again whatever changes, on each save")


def add_report_flags(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print the results as JSON")
    command.add_argument("--allow-axioms", action="store_true", help="accept results that rest on axioms")
