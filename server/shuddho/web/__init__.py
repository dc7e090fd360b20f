"""The page of `shuddho web`, and the JSON endpoint under it. Start at `app.py`.

`static/` is built from `editor-clients/web/`, and is not edited by hand.

Invariant: a user's text is never logged, and never written to disk.
"""
