"""Stop each command that writes at random moments, and make its writes fail. It ends at the first harm done."""

import argparse
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from cli.stopping import SCENARIOS, STOPS, Trial


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10, help="for each command and way (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=SCENARIOS)
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.only:
            trial = Trial(SCENARIOS[name], Path(scratch, "project"), chance)
            for how in (one for one in STOPS if "worker" not in one or "worker" in name):
                print(f"{name}, {how}:", dict(Counter(trial.stop(how) for _ in range(arguments.rounds))), flush=True)
            print(f"{name}, full disk:", dict(Counter(trial.fill_disk() for _ in range(arguments.rounds))), flush=True)


if __name__ == "__main__":
    main()
