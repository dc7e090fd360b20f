"""Check text on a page in your browser. Nothing leaves this computer."""

import argparse
import sys
from threading import Thread

from shuddho.cli.engine import add_pack_argument, use_one_blas_thread
from shuddho.cli.terminal import Troubles

_DEFAULT_PORT = 8642
_HIGHEST_PORT = 65_535


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=_port,
        default=_DEFAULT_PORT,
        metavar="N",
        help="the port on 127.0.0.1, or 0 for any free one (default: %(default)s)",
    )
    parser.add_argument("--no-browser", action="store_true", help="print the address, but do not open it")
    add_pack_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    use_one_blas_thread()
    import webbrowser

    from shuddho.web.app import create_app
    from shuddho.web.proofreader import Proofreader
    from shuddho.web.serving import HOST, listen, serve

    with listen(arguments.port) as listener:
        app = create_app(Proofreader(arguments.packs, Troubles("check").note))
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        print(f"Shuddho is at {address}\nKeep this window open while you write. Press Ctrl-C to stop.", flush=True)
        if sys.stdout.isatty() and not arguments.no_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        serve(app, listener)
    return 0


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > _HIGHEST_PORT:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to {_HIGHEST_PORT}")
    return int(text)
