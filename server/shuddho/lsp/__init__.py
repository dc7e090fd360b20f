"""The language server.

A message passes through `stdio` and `protocol` to a handler in `server`. An edit changes a `document`; the `scheduler`
has its `analysis` brought up to date, a slice at a time; and `editor` sends the `diagnostics`.

Invariant: whatever the edits were, the diagnostics end up equal to those of a fresh open.
Invariant: only `positions` knows the editor's units. Everything else counts code points.
"""
