import re
import shutil
import subprocess
import tomllib

import pytest

from editors.editor_support import BEFORE_SLIP, CLIENTS, FIX, SLIP, composed, environment, wait_until
from spell_engine.prose.kinds import kind_named

pytestmark = pytest.mark.skipif(
    not (shutil.which("hx") and shutil.which("tmux")), reason="needs Helix (hx) and tmux on the PATH"
)

SETTINGS = (CLIENTS / "helix/languages.toml").read_text("utf-8")


class Helix:
    """In a tmux of its own, which is the terminal that reads its screen."""

    def __init__(self, home):
        self._home = home

    def tmux(self, *arguments):
        # The socket's path is relative because a long one is refused.
        command = ["tmux", "-u", "-f", "/dev/null", "-S", "socket", *arguments]
        return subprocess.check_output(command, cwd=self._home, env=environment(self._home), encoding="utf-8")

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def screen(self):
        return composed(self.tmux("capture-pane", "-p"))

    def wait(self, condition):
        return wait_until(condition, self.screen)

    def wait_to_see(self, pattern):
        self.wait(lambda: re.search(pattern, self.screen()))

    def wait_for_count(self, count):
        """The status line counts the open file's diagnostics."""
        self.wait(lambda: re.findall(r"NOR .*?(?:● (\d+))? +1 sel", self.screen()) == [str(count or "")])


@pytest.fixture
def helix(home, write, tmp_path):
    status_line = '[editor.statusline]\ndiagnostics = ["info"]\n'
    write({"config/helix/languages.toml": SETTINGS, "config/helix/config.toml": status_line}, home)
    write({".git/HEAD": "", "open.md": f"{BEFORE_SLIP}{SLIP} যাই\n\nIt is wierd.\n", "closed.txt": "A seperate room.\n"})
    helix = Helix(home)
    helix.tmux("new-session", "-d", "-x", "160", "-y", "40", "-c", tmp_path, "hx", "open.md")
    yield helix
    helix.tmux("kill-server")


def test_open_fix_add_and_a_file_that_was_never_opened(helix, tmp_path):
    def read(name):
        try:
            return composed((tmp_path / name).read_text("utf-8"))
        except FileNotFoundError:  # Helix moves a file aside while it saves it.
            return ""

    # `]d` selects the diagnostic's range.
    helix.wait_for_count(2)
    helix.press("]d", ":pipe-to cat > selected.log", "Enter")
    helix.wait(lambda: read("selected.log").strip() == SLIP)
    helix.press("Space", "a")
    helix.wait_to_see("Change “")
    helix.press("Enter")
    helix.wait_for_count(1)
    helix.press(":write", "Enter")
    helix.wait(lambda: read("open.md").startswith(f"{BEFORE_SLIP}{FIX} যাই\n"))

    helix.press("]d", "Space", "a")
    helix.wait_to_see("Add “wierd” to the project's dictionary")
    helix.press(*["Down"] * helix.screen().count("Change “wierd”"), "Enter")
    helix.wait_for_count(0)
    assert read("shuddho-words.txt").split() == ["wierd"]

    def picker_lists_closed_file():
        helix.press("Space", "D")
        helix.wait_to_see("severity")
        if "closed.txt “seperate”" in helix.screen():
            return True
        # The picker does not take in what comes after it has opened.
        helix.press("C-c")
        helix.wait(lambda: "severity" not in helix.screen())
        return False

    helix.wait(picker_lists_closed_file)
    helix.press("Enter")
    helix.wait_to_see(r"NOR .*closed\.txt")
    helix.press("Space", "a")
    helix.wait_to_see("Change “seperate” to “separate”")


@pytest.mark.parametrize("language", tomllib.loads(SETTINGS)["language"], ids=lambda language: language["name"])
def test_a_language_keeps_its_own_servers(language, home):
    health = subprocess.check_output(["hx", "--health", language["name"]], env=environment(home), encoding="utf-8")
    own = re.findall(r"^  \S+ ([\w-]+): ", health, re.MULTILINE)
    assert language["language-servers"] == [*own, "shuddho"]
    assert kind_named(language["name"])
