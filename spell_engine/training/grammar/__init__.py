"""Training the grammar network on clean text with errors put in."""
