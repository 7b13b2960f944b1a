"""A part-of-speech tagger built on a hidden Markov model."""
