"""Download a masked language model from the Hugging Face hub, for the `model` setting."""

import argparse

from shuddho.cli.terminal import EXIT_CLEAN, complain
from spell_engine.masked.files import DEFAULT_MODEL, fetch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", default=DEFAULT_MODEL, metavar="NAME", help="default: %(default)s (1.1 GB)")


def run(arguments: argparse.Namespace) -> int:
    print(fetch(arguments.name))
    complain(f'to use it, put model = "{arguments.name}" in shuddho.toml')
    return EXIT_CLEAN
