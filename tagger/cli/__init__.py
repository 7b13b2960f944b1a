"""The command line. Each command is a thin function in a module of its own."""

from tagger.cli.app import main

__all__ = ["main"]
