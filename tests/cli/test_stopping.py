import random
import sys

import pytest

from cli.stopping import SCENARIOS, Trial

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")


@pytest.mark.parametrize(
    ("name", "ways"),
    [
        ("fix with workers", ["SIGKILL", "SIGTERM", "Ctrl-C", "a worker's death"]),
        ("fix --ocr", ["SIGKILL"]),
        ("words add", ["SIGKILL", "SIGTERM"]),
        ("baseline", ["Ctrl-C"]),
        ("learn", ["SIGKILL"]),
    ],
)
def test_no_file_is_harmed_and_no_worker_lives_on(tmp_path, name, ways):
    trial = Trial(SCENARIOS[name], tmp_path / "project", random.Random(1))
    for how in ways:
        trial.stop(how)
    trial.fill_disk()
