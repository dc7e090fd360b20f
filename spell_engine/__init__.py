"""The spell checker itself.

Invariant: nothing here knows of LSP, argv or HTTP.
"""
