"""Programs and data: code, with prose in its comments and strings.

`table` has a row for each kind, with its rules from `languages`, `data` or `long_tail`. `lexer` cuts a window into
spans by them. `scanner` then has `comments` read the lines of each comment, and `literals` judge each string.
`lead_ins` carries the state from one window to the next.

Invariant: half-typed code yields paragraphs, never an exception.
"""

from spell_engine.prose.code.table import KINDS

__all__ = ["KINDS"]
