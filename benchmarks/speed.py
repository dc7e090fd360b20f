"""Time each interface beside its peer, and mark each target that is missed, with the target in brackets.

NODE_PEERS names a folder that has cspell's command and, as the referee's README says, its server. The suggestions need
symspellpy and wordfreq. The texts of 10 kB and 1 MB are the held-out LANGUAGE/dev/prose. That is too short for 10 MB,
which is modern prose from LANGUAGE/corpus with no paragraph repeated; the packs were trained on it.
"""

import os
import tempfile
import time
from functools import partial
from pathlib import Path

from measuring import referee_parser
from timing.bench import LONG, START_OF_LONG, Bench
from timing.commands import time_check, time_fix
from timing.library import time_library, time_page, time_suggestions
from timing.ratios import print_ratios
from timing.server import time_server, time_server_on_long_text

SECTIONS = {
    "server": time_server,
    "long-server": time_server_on_long_text,
    "check": time_check,
    "fix": time_fix,
    "library": time_library,
    "page": time_page,
    "suggest": time_suggestions,
}
# They take minutes, on the path that `check` has timed.
FURTHER_SECTIONS = {
    "long-fix": partial(time_fix, sizes=(LONG, START_OF_LONG)),
    "long-library": partial(time_library, sizes=(LONG, START_OF_LONG)),
}


def main() -> None:
    parser = referee_parser(__doc__)
    sections = SECTIONS | FURTHER_SECTIONS
    parser.add_argument("--only", nargs="+", choices=sections, default=SECTIONS, help="default: all but the last two")
    here = Path(__file__).resolve().parents[1]
    parser.add_argument("--tree", nargs="+", type=Path, default=[here], help="source to check (default: Shuddho's)")
    arguments = parser.parse_args()
    if "NODE_PEERS" not in os.environ and {"server", "check"} & set(arguments.only):
        parser.error("set NODE_PEERS to the folder in which cspell is installed")
    # A start without compiled modules is not what a user gets.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        trees = [tree.absolute() for tree in arguments.tree]
        bench = Bench(arguments.referee, arguments.data, list(arguments.lang), trees, Path(scratch))
        for name in arguments.only:
            sections[name](bench)
        print_ratios(bench)
    print(f"\nMisses: {len(bench.misses)}. This took {(time.monotonic() - started) / 60:.1f} minutes.\n")
    print(*(f"- {miss}" for miss in bench.misses), sep="\n")


if __name__ == "__main__":
    main()
