"""JSON as bytes, without lsprotocol, which is slow to import and to run."""

import json

_encoder = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))


def encode(value: object) -> bytes:
    # A lone surrogate has no UTF-8 form, and its backslash escape happens to be JSON's.
    return _encoder.encode(value).encode(errors="backslashreplace")
