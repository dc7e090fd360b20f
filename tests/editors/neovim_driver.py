"""A real Neovim with a UI attached, for the tests and screenshots."""

import json
import shutil
import subprocess
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Self

from editors.editor_support import CLIENTS, PATIENCE, composed, environment, wait_until
from editors.neovim_grid import Grid

PLUGIN = CLIENTS / "neovim"
SET_UP = f'vim.opt.runtimepath:append([[{PLUGIN}]])\nvim.lsp.enable("shuddho")\n'
WITH_MAPPINGS = SET_UP + "vim.g.shuddho_mappings = true\n"

_REQUEST, _RESPONSE = 0, 1


def has_neovim() -> bool:
    command = ["nvim", "--headless", "--clean", "-c", "if !has('nvim-0.11') | cquit | endif", "-c", "quit"]
    return bool(shutil.which("nvim")) and subprocess.run(command, capture_output=True).returncode == 0


class Neovim:
    def __init__(self, home: Path, *arguments: str | Path, init: str = SET_UP, size: tuple[int, int] = (160, 40)):
        (home / "config/nvim").mkdir(parents=True, exist_ok=True)
        (home / "config/nvim/init.lua").write_text(init, encoding="utf-8")
        relay = ["nvim", "--clean", "-l", Path(__file__).with_name("neovim_relay.lua")]
        self._process = subprocess.Popen(
            [*relay, "nvim", "--embed", "-n", "-i", "NONE", *arguments],
            cwd=home,
            env=environment(home),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.grid = Grid()
        self._answers: list[Future[list[Any]]] = []
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self.call("nvim_ui_attach", *size, {"ext_linegrid": True})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self._process.stdin.close()
        self._reader.join(PATIENCE)
        self._process.__exit__(*error)

    def call(self, method: str, *arguments: Any) -> Any:
        self._answers.append(answer := Future())
        self._process.stdin.write(json.dumps([_REQUEST, len(self._answers), method, arguments]).encode() + b"\n")
        self._process.stdin.flush()
        try:
            error, result = answer.result(PATIENCE)
        except TimeoutError:
            raise TimeoutError(f"No answer to {method}. Neovim shows:\n{self.grid.text()}") from None
        assert not error, error
        return result

    def lua(self, code: str, *arguments: Any) -> Any:
        return self.call("nvim_exec_lua", code, arguments)

    def type(self, keys: str) -> None:
        """As from a keyboard, and all at once."""
        self.call("nvim_input", keys)

    def edit(self, path: Path) -> None:
        """Returns when the server has the file."""
        self.lua("vim.cmd.edit(vim.fn.fnameescape(...))", str(path))
        self.wait(lambda: self.lua("return #vim.lsp.get_clients({ bufnr = 0, name = 'shuddho' }) > 0"))

    def text(self) -> str:
        return composed("\n".join(self.call("nvim_buf_get_lines", 0, 0, -1, True)))

    def wait(self, condition: Callable[[], Any]) -> Any:
        return wait_until(condition, lambda: f"Neovim shows:\n{self.grid.text()}")

    def wait_for_text(self, text: str) -> None:
        self.wait(lambda: self.text() == text)

    def wait_for_undercurls(self, *words: str) -> None:
        self.wait(lambda: tuple(map(composed, self.grid.styled("undercurl"))) == words)

    def wait_to_see(self, text: str) -> None:
        self.wait(lambda: text in composed(self.grid.text()))

    def _read(self) -> None:
        for line in self._process.stdout:
            kind, *message = json.loads(line.decode(errors="replace"))
            if kind == _RESPONSE:
                self._answers[message[0] - 1].set_result(message[1:])
            elif message[0] == "redraw":
                self.grid.redraw(message[1])
