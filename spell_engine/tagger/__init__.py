"""Parts of speech. Start at `tagging.py`.

Invariant: a sentence's tags depend on its own tokens alone, and time is linear in the text.
"""
