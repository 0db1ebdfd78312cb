"""Settle a concrete game, and write the derivation."""

from argparse import ArgumentParser, ArgumentTypeError

_LONGEST_SECONDS = 1_000_000


def add(command: ArgumentParser) -> None:
    command.add_argument(
        "game",
        metavar="GAME",
        help="a game in JSON, or a graph in graph6, an edge list or GraphML; - is standard input",
    )
    command.add_argument(
        "--hats", type=int, metavar="H", help="hats for each sage of a graph; without it, bound HG_s"
    )
    command.add_argument("--guesses", type=int, metavar="S", help="guesses for each sage of a graph (1)")
    command.add_argument("-o", "--output", metavar="FILE.hat", help="write the derivation, and its evidence")
    command.add_argument(
        "--timeout", type=_seconds, default=60.0, metavar="SECONDS", help="for each game or graph (60)"
    )
    command.add_argument("--json", action="store_true", help="print the result as JSON")


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) <= _LONGEST_SECONDS:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a number above 0 and at most {_LONGEST_SECONDS}, not {text!a}")
