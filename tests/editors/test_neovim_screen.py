import pytest

from editors.neovim_driver import has_neovim
from editors.neovim_screen import take_screenshot
from web.page_driver import CHROMIUM


@pytest.mark.skipif(not (has_neovim() and CHROMIUM), reason="needs Neovim 0.11 or later and chromium on the PATH")
def test_the_screenshot_can_be_taken(tmp_path):
    take_screenshot(tmp_path / "neovim.png")
    assert (tmp_path / "neovim.png").read_bytes().startswith(b"\x89PNG")
