"""The sections of `speed.py`. Each is a function that takes a `Bench` and prints its tables."""
