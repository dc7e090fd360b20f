"""How much the server takes on. Past a limit it says so. A text's length is limited in `spell_engine.project.files`."""

# Room for the longest document with every character escaped as \uXXXX.
MAX_MESSAGE_BYTES = 128_000_000

# Editors redraw all of a document's diagnostics at each keystroke.
MAX_DIAGNOSTICS = 20_000
