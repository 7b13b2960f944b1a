"""The default emission model: counts for known words, and spelling for rare and unknown ones."""
