"""Finds the command, runs it, and turns errors into messages and exit codes."""

import atexit
import functools
import gc
import io
import os
import signal
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer

from tagger.errors import TaggerError, UsageError
from tagger.version import __version__

# Command NAME is the function NAME in tagger/cli/NAME.py.
COMMANDS = (
    "tag",
    "train",
    "refine",
    "evaluate",
    "crossval",
    "curve",
    "induce",
    "score",
    "sample",
    "explain",
    "info",
)


def build_app(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_tagger)
    for name in commands:
        app.command(name)(_command(name))
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no half file is left
    # Text is many small lists with no cycles, on which the collector would spend a third of the
    # time. It has no need to look at them as the process ends, either.
    thresholds = gc.get_threshold()
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    try:
        _run(sys.argv[1:])
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    except UsageError as error:
        _fail(str(error), 2)
    except TaggerError as error:
        _fail(str(error))
    except OSError as error:
        _fail(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
    except MemoryError:
        _fail("out of memory; try shorter sentences, a smaller corpus or a lower --order")
    finally:
        gc.set_threshold(*thresholds)


def _run(arguments: list[str]) -> None:
    """Import no more than the command needs."""
    if arguments[:1] == ["tag"] and not any(word.startswith("-") for word in arguments):
        # There is nothing to parse, and building a parser takes longer than tagging a sentence.
        _command("tag")(arguments[1:])
    else:
        named = [name for name in arguments[:1] if name in COMMANDS]
        build_app(named or COMMANDS)(prog_name="tagger")


def _command(name: str) -> Any:
    function = getattr(import_module(f"tagger.cli.{name}"), name)

    @functools.wraps(function)
    def command(*arguments: Any, **options: Any) -> None:
        try:
            function(*arguments, **options)
            sys.stdout.flush()
        except BrokenPipeError:
            # The reader has gone, as with `| head`. Python would complain as it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    return command


def _fail(message: str, status: int = 1) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    raise SystemExit(status)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"tagger {__version__}")
        raise typer.Exit


def _tagger(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A part-of-speech tagger built on a hidden Markov model.

    \b
    Examples:
      tagger tag "Time flies like an arrow."
      tagger train sample:train -o my.model
      tagger evaluate sample:test -m my.model
    """
