"""Text in, words out: tokens, the lexicon, the stemmer and phonetic keys."""
