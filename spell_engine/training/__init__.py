"""Builds packs, makes error data and scores a checker on it.

Invariant: never imported while checking.
"""

PARTS = ("tagger", "ocr", "grammar")
