"""Web sites, archives and documents in; clean sentences of one language out.

`sources` and `web` yield paragraphs, `sentences` cuts them, `sieve` keeps one language, and `collection` adds the new
ones to the output.

Invariant: a batch of sentences and the note that its source has been read are saved together, or not at all.
"""
