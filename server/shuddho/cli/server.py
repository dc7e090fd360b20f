"""Run the language server on standard input and output."""

import argparse
import gc

from shuddho.cli.engine import add_pack_argument, use_one_blas_thread

# Checking makes many short-lived objects and next to no cycles, so the collector need not come round often.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="changes nothing; some editors always pass it")
    add_pack_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    use_one_blas_thread()
    # What is imported lives for ever. Scanning it for garbage slows the start, and keystrokes later.
    gc.disable()
    from shuddho.lsp.protocol_types import import_lazily

    import_lazily()
    import asyncio

    from shuddho.lsp.server import create_server
    from shuddho.lsp.stdio import serve

    server = create_server(arguments.packs)
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()
    asyncio.run(serve(server.protocol))
