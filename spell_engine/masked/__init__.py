"""A second look at doubtful words by a BERT-style masked language model. Start at `checker.py`.

Invariant: only `files.fetch` uses the network, and a model is read as numbers and JSON, never as code or a pickle.
"""
