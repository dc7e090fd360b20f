"""Write what the extension takes from the Python package: its version, its settings and its kinds of file."""

import json
import sys
from collections.abc import Iterator
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from shuddho import __version__
from spell_engine.prose.kinds import FILE_KINDS

HERE = Path(__file__).resolve().parent
SCHEMA = json.loads((HERE.parents[1] / "spell_engine/project/settings.schema.json").read_bytes())


def resolved(node: Any) -> Any:
    """VS Code follows no `$ref` in a setting, and knows none of the schema's formats."""
    if not isinstance(node, dict):
        return node
    target = reduce(getitem, node["$ref"].split("/")[1:], SCHEMA) if "$ref" in node else {}
    own = {key: resolved(value) for key, value in node.items() if key not in ("$ref", "format")}
    return resolved(target) | own if target else own


def settings(table: dict[str, Any], prefix: str, lead: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """Each key of a table is a setting of its own, which gives it a drop-down list in the settings editor."""
    for key, setting in table["properties"].items():
        description = f"{setting['description']} {lead}".strip()
        if setting["type"] == "object":
            yield from settings(setting, f"{prefix}.{key}", description)
        else:
            yield f"{prefix}.{key}", setting | {"description": description}


def generated() -> dict[Path, str]:
    manifest = json.loads((HERE / "package.json").read_bytes())
    manifest["version"] = __version__
    manifest["contributes"]["configuration"][0]["properties"] = {
        name: setting | {"order": order} for order, (name, setting) in enumerate(settings(resolved(SCHEMA), "shuddho"))
    }
    kinds = {
        "languageIds": sorted({language_id for kind in FILE_KINDS for language_id in kind.ids}),
        "globs": sorted({glob for kind in FILE_KINDS for glob in kind.globs}),
    }
    files = {HERE / "package.json": manifest, HERE / "src/file-kinds.json": kinds}
    return {path: json.dumps(content, indent=2, ensure_ascii=False) + "\n" for path, content in files.items()}


if __name__ == "__main__":
    for path, text in generated().items():
        if "--verify" not in sys.argv:
            path.write_text(text, encoding="utf-8", newline="\n")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{path} is out of date: run {__file__}")
