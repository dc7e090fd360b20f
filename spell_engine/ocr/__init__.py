"""Corrects scanned text. Start at `checker.py`.

Invariant: no correction touches a number, a line break or a page break.
"""
