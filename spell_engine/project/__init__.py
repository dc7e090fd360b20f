"""A project on disk: its settings, its dictionaries and its files. Every front end shares it.

Start at `workspace.py`, which says what holds for a path, and `checking.py`, which checks files by that.
`plan.py` cuts a check of many files into steps, and leaves out what `cache.py` has under the keys of `keys.py`.

Invariant: no file in a project can name a program to run, or a file to read or write outside that project.
"""
