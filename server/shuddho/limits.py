"""How much the server takes on. Past a limit it says so. docs/limits.md has these and all the others."""

# Room for the longest document with every character escaped as \uXXXX.
MAX_MESSAGE_BYTES = 128_000_000

# Editors redraw all of a document's diagnostics at each keystroke.
MAX_DIAGNOSTICS = 20_000

# An editor keeps a record, and Neovim a buffer, for each closed file that has diagnostics.
MAX_WORKSPACE_FILES = 20_000
MAX_CLOSED_FILE_DIAGNOSTICS = 1000
MAX_WORKSPACE_DIAGNOSTICS = 20_000

# On Linux each takes one of the inotify watches that all of the user's programs share.
MAX_WATCHED_FOLDERS = 10_000
