"""How well a word fits among its neighbours: n-grams, word2vec and a small window network."""
