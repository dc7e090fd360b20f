"""The language server.

A message passes through `stdio`, `protocol` and `conversion` to a handler in `server`, and from there to the `session`.

Open documents: an edit changes a `document`; the `scheduler` has its `analysis` bring its `underlines` up to date, a
slice at a time; and `open_reports` sends them. Wrong words and grammar follow as a later stage of the `verdicts`, and
until they have, `revisions` keeps their old underlines. The last stage is `second_look`, in a `child` process.
`actions` makes the menus, and `commands` does what they offer. `autocorrect` answers on-type formatting, and `hover`
describes a word.

Closed files: `closed_files` has the `worker` check what is new in the `tree`, and `closed_reports` sends the results.

Invariant: whatever the edits were, the diagnostics end up equal to those of `Checker.check`.
Invariant: no later stage starts a slice while an open document waits for its spelling.
Invariant: a keystroke runs no Python loop over a document's sections, directives or findings, but for those it moves.
Invariant: only `positions` knows the editor's units. Everything else counts code points.
"""
