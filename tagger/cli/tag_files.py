"""The files of `tagger tag`: which to read, and which output each one goes to."""

import codecs
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple, cast

from tagger import formats
from tagger.atomic import atomic_write, is_stream
from tagger.cli.progress import note
from tagger.errors import DataError, UsageError
from tagger.formats import File
from tagger.formats.detect import SPREADSHEETS, extension, format_of_name
from tagger.formats.folders import files_under
from tagger.storage import is_model

SUFFIXES = {"slash": ".txt", "columns": ".tsv"}


class Target(NamedTuple):
    path: Path | None  # None is standard output.
    format: str | None  # None leaves it to the first input.
    files: list[File]
    merged: bool = False


def inputs_of(text: list[str], paths: list[str], output: str | None) -> list[tuple[str, File]]:
    """Each input, with the relative name that it would have in an output folder."""
    if text and paths:
        raise UsageError("give either text or -i, not both; for several files, repeat -i")
    if text and all(map(os.path.isfile, text)):
        raise UsageError(f"arguments are the text to tag; to tag a file, use -i {text[0]}")
    if text and text != ["-"]:
        # Under an ASCII locale, Python passes the bytes that it cannot decode as surrogates.
        data = " ".join(text).encode(errors="surrogateescape")
        return [("text.txt", File.holding("the text", data))]
    found = []
    for name in paths or ["-"]:
        path = Path(name)
        if name == "-":
            if sys.stdin.isatty():
                note("reading standard input; end with Ctrl-D, or Ctrl-Z on Windows")
            found.append(("input.txt", File.standard_input()))
        elif path.is_dir():
            prefix = path.resolve().name + "/" if len(paths) > 1 else ""
            files = files_under(path, leave_out=Path(output) if output else None)
            if not files:
                raise DataError("there are no files in this folder", name)
            found += [(prefix + relative, file) for relative, file in files.items()]
        else:
            found.append((path.name, File.at(path)))
    return found


def plan_outputs(
    files: list[tuple[str, File]],
    paths: list[str],
    output: str | None,
    to: str | None,
    also_read: list[str],
) -> list[Target]:
    """One output for all the inputs, or one for each if `output` is a folder."""
    inputs = [file for _, file in files]
    has_folder = any(map(os.path.isdir, paths))
    merged = has_folder or len(inputs) > 1
    if output is None or output == "-":
        return [Target(None, to, inputs, merged)]
    path = Path(output)
    new_folder = not path.suffix and not path.exists() and has_folder
    if path.is_dir() or output.endswith(("/", os.sep)) or new_folder:
        names = _mirrored([name for name, _ in files], to)
        plan = [
            Target(path / name, to or _format_for(name), [file])
            for name, file in zip(names, inputs, strict=True)
        ]
    elif extension(output) in SPREADSHEETS:
        raise UsageError(f"cannot write {output}; write a .csv file, which spreadsheets open")
    elif not to and format_of_name(output) not in (None, *formats.WRITERS):
        raise UsageError(
            f"cannot write the {format_of_name(output)} format; give -o another extension, "
            "such as .txt, .csv or .conllu"
        )
    elif is_model(path):
        raise UsageError(f"{path} is a model, and would be lost; to tag with it, use -m")
    else:
        plan = [Target(path, to or _format_for(output), inputs, merged)]

    read = {_identity(name) for name in [*(file.name for file in inputs), *also_read]}
    if any(file.size is None for file in inputs):
        read.add(_identity(0))  # As in: tagger tag -o notes.txt < notes.txt
    for target in plan:
        if target.path and _identity(target.path) in read - {None} and not is_stream(target.path):
            raise UsageError(
                f"{target.path} is also an input, and would be lost; choose another -o"
            )
    return plan


def _format_for(name: str) -> str | None:
    named = format_of_name(name)
    return named if named in formats.WRITERS else None


def _mirrored(names: list[str], to: str | None) -> list[str]:
    """Output names, changed only where the extension would give the wrong format."""

    def renamed(name: str, keep_extension: bool) -> str:
        named = format_of_name(name)
        wanted = to or _format_for(name) or "slash"
        if wanted == (named or "slash"):
            return name
        plain = name[:-3] if name.lower().endswith(".gz") else name
        stem = plain if keep_extension else plain.removesuffix(PurePosixPath(plain).suffix)
        return stem + SUFFIXES.get(wanted, f".{wanted}") + name[len(plain) :]

    # a.txt and a.md cannot both become a.csv. Some file systems ignore letter case.
    counts = Counter(renamed(name, False).lower() for name in names)
    chosen = [renamed(name, counts[renamed(name, False).lower()] > 1) for name in names]
    name, count = Counter(chosen).most_common(1)[0]
    if count > 1:
        raise UsageError(f"two inputs would both be written to {name}; tag them separately")
    return chosen


def _identity(file: str | Path | int) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        status = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
        return status.st_dev, status.st_ino
    return None


@contextmanager
def open_output(path: Path | None, to: str | None) -> Iterator[BinaryIO]:
    if path is None:
        yield sys.stdout.buffer
        return
    with ExitStack() as stack:
        stream = stack.enter_context(atomic_write(path))
        if path.suffix.lower() == ".gz":
            import gzip

            packed = gzip.GzipFile("", "wb", compresslevel=4, fileobj=stream, mtime=0)
            stream = cast(BinaryIO, stack.enter_context(packed))
        elif to == "csv" and not is_stream(path):
            stream.write(codecs.BOM_UTF8)  # Without it, Excel garbles everything but ASCII.
        yield stream
