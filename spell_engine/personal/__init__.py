"""What one writer's own text teaches: counts of words and pairs, and their say in a verdict.

`counting.py` counts what `writings.py` and `messenger.py` read. `habits.py` tells the writer's words from their slips,
and `ranking.py` weighs them as fixes.

Invariant: no message is stored, and nothing that is learnt leaves the user's own folder.
"""
