"""Thin adapters to other libraries. Each module imports its own library, and no other does."""
