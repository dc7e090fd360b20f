"""How much the front ends take on. Past a limit they say so."""

MAX_CHARACTERS = 20_000_000
TOO_LONG = f"it is longer than the limit of {MAX_CHARACTERS:,} characters"

# Room for the longest document with every character escaped as \uXXXX.
MAX_MESSAGE_BYTES = 128_000_000

# Editors redraw all of a document's diagnostics at each keystroke.
MAX_DIAGNOSTICS = 20_000
