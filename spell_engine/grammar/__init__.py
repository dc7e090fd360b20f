"""Small words and word forms: a network for English, and rules of agreement for Bangla."""
