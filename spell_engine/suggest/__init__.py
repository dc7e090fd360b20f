"""From a doubtful word to ranked fixes: the symmetric-delete index, the error model and the ranker."""
