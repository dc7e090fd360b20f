"""A picture of which tags a tagger takes for which."""

import io
from pathlib import Path

import numpy as np
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure

from spell_engine.errors import ShuddhoError
from spell_engine.project.files import write_bytes
from spell_engine.training.tagger.scoring import Confusions, scores

_FORMATS = ("png", "svg", "pdf")
_MOST_TAGS = 60
_CELL = 0.34  # inches


def save_confusion_plot(confusions: Confusions, path: Path) -> None:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in _FORMATS:
        raise ShuddhoError(f"cannot plot to {path}: its name must end in .{', .'.join(_FORMATS)}")
    report = scores(confusions)
    tags = list(report["tags"])[:_MOST_TAGS]
    counts = np.array([[confusions[right, given] for given in tags] for right in tags])
    shares = 100 * counts / np.array([[max(report["tags"][tag]["count"], 1)] for tag in tags])

    side = 3 + _CELL * len(tags)
    figure = Figure((side + 1, side), layout="compressed")
    axes = figure.subplots()
    # On a linear scale the few mistakes would all look white.
    image = axes.imshow(shares, cmap="Blues", norm=PowerNorm(0.5, 0, 100))
    axes.set_xticks(range(len(tags)), tags, rotation=90, parse_math=False)
    axes.set_yticks(range(len(tags)), tags, parse_math=False)
    axes.set(xlabel="tag given", ylabel="right tag", title=f"{report['accuracy']} % of {report['words']:,} words right")
    for row, column in np.argwhere(counts).tolist():
        colour = "white" if shares[row, column] > 40 else "black"
        axes.text(column, row, str(counts[row, column]), ha="center", va="center", size=7, color=colour)
    figure.colorbar(image, label="% of the right tag's words", shrink=0.6)
    file = io.BytesIO()
    figure.savefig(file, format=kind, dpi=110)
    write_bytes(path, file.getvalue())
