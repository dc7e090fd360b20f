"""JSON as bytes, without lsprotocol, which is slow to import and to run."""

import json


def encode(value: object) -> bytes:
    # A lone surrogate has no UTF-8 form, and its backslash escape happens to be JSON's.
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")
