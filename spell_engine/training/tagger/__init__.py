"""Training and scoring the part-of-speech tagger. Start at `trainer.py`."""
