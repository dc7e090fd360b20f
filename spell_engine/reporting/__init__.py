"""From verdicts to findings: which are reported, in what words, and which fixes are sure."""
