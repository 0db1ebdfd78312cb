"""Replay a certificate with the kernel alone."""

from argparse import ArgumentParser

from .check import add_report_flags


def add(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE")
    add_report_flags(command)
    command.add_argument("--against", metavar="FILE.hat", help="also require the statements of this source")
