"""The commands and their flags. Kept free of imports, so that `--help` is quick."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from importlib import import_module

from ...base.version import __version__

COMMANDS = ("check", "verify", "library", "show", "latex", "coq", "decide", "strategy", "refute", "lsp")
_CACHING = ("check", "show", "latex", "coq", "strategy", "refute", "lsp")
_STATUS = """exit status:
  0  everything is proved
  1  something is not proved, or there was nothing to check
  2  the input or the call is unusable"""


def parse(words: list[str]) -> Namespace:
    parser = ArgumentParser(
        prog="hatproof",
        description="A proof checker for hat guessing games.",
        epilog=_STATUS,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"hatproof {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    named = words[0] if words and words[0] in COMMANDS else None
    for name in [named] if named else COMMANDS:
        flags = import_module(f".{name}", __package__)
        summary = (flags.__doc__ or "").strip()
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        flags.add(command)
        if name in _CACHING:
            command.add_argument(
                "--no-cache", action="store_true", help="search for every witness anew, and store none"
            )
    if named:
        # Only a parser without subcommands lets flags stand between the other arguments.
        return commands.choices[named].parse_intermixed_args(words[1:], Namespace(command=named))
    return parser.parse_args(words)
