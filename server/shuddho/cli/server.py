"""Run the language server on standard input and output."""

import argparse
import gc

from shuddho.cli.engine import add_pack_argument, use_one_blas_thread


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="changes nothing; some editors always pass it")
    add_pack_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    use_one_blas_thread()
    # lsprotocol's thousand classes live for ever. Scanning them for garbage slows the start, and keystrokes later.
    gc.disable()
    from shuddho.lsp.server import create_server
    from shuddho.lsp.stdio import serve

    server = create_server(arguments.packs)
    gc.freeze()
    gc.enable()
    return serve(server.protocol)
