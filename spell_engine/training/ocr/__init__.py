"""Learns how an OCR engine errs, and when to overrule it. Start at `trainer.py`."""
