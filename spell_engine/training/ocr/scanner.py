"""Prints lines of text, spoils the images as a poor scan would, and has Tesseract read them."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from tqdm import tqdm

from spell_engine.errors import ShuddhoError
from spell_engine.words.rules import refuse_other_keys, rule_file

RULES = "ocr.toml"
_LINES_AT_ONCE = 100
_SIZE, _MARGIN = 40, 16  # pixels, before the image is shrunk


class Scanner:
    def __init__(self, folder: Path, seed: int) -> None:
        with rule_file(folder / RULES) as rules:
            refuse_other_keys(rules, {"tesseract", "fonts", "lines", "sizes"})
            self._model: str = rules["tesseract"]
            self.lines: int = rules.get("lines", 3000)
            self._least_size, self._greatest_size = rules.get("sizes", (18, 32))
            self._fonts = [_font(name, folder / RULES) for name in rules["fonts"]]
        self._random = np.random.default_rng(seed)

    def scanned(self, lines: Sequence[str]) -> Iterator[str]:
        for start in tqdm(range(0, len(lines), _LINES_AT_ONCE), "scanning", unit="page", disable=None):
            yield from self._read([self._image(line) for line in lines[start : start + _LINES_AT_ONCE]])

    def _image(self, line: str) -> Image.Image:
        random = self._random
        font = self._fonts[random.integers(len(self._fonts))]
        left, top, right, bottom = map(int, font.getbbox(line))
        image = Image.new("L", (right - left + 2 * _MARGIN, bottom - top + 2 * _MARGIN), 255)
        ImageDraw.Draw(image).text((_MARGIN - left, _MARGIN - top), line, font=font, fill=0)
        image = image.rotate(random.uniform(-0.3, 0.3), Image.Resampling.BILINEAR, expand=True, fillcolor=255)
        scale = random.uniform(self._least_size, self._greatest_size) / _SIZE
        image = image.resize((int(image.width * scale), int(image.height * scale)), Image.Resampling.BILINEAR)
        greys = np.asarray(image.filter(ImageFilter.GaussianBlur(random.uniform(0.3, 1.0))), np.float32)
        greys += random.uniform(4, 20) * random.standard_normal(greys.shape, np.float32)
        greys[random.random(greys.shape, np.float32) < random.uniform(0, 0.001)] = 0
        return Image.fromarray(greys.clip(0, 255).astype(np.uint8))

    def _read(self, images: list[Image.Image]) -> list[str]:
        with TemporaryDirectory() as scratch:
            path = Path(scratch, "lines.tif")
            images[0].save(path, save_all=True, append_images=images[1:])
            # Each image is one line, and is dark on light.
            command = ["tesseract", str(path), "-", "-l", self._model, "--psm", "7", "-c", "tessedit_do_invert=0"]
            try:
                done = subprocess.run(command, capture_output=True, env=os.environ | {"OMP_THREAD_LIMIT": "1"})
            except FileNotFoundError as error:
                raise ShuddhoError("scanning clean text needs the tesseract command: install Tesseract") from error
        if done.returncode:
            raise ShuddhoError(f"tesseract -l {self._model} failed: {done.stderr.decode(errors='replace').strip()}")
        return [" ".join(page.split()) for page in done.stdout.decode().split("\f")[: len(images)]]


def _font(name: str, rules: Path) -> ImageFont.FreeTypeFont:
    try:
        return ImageFont.truetype(name, _SIZE)
    except OSError as error:
        raise ShuddhoError(f"{rules} names the font {name}, which is not installed") from error
