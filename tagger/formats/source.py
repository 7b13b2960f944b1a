"""One input, as a stream of decoded text: a file, a zip member or a pipe, gzipped or not."""

import codecs
import io
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import IO, cast

from tagger.errors import DataError, UsageError
from tagger.formats.background import groups_ready
from tagger.limits import MAX_SENTENCE_CHARACTERS

CHUNK_BYTES = 1 << 20
PIPE_BYTES = 1 << 16
HEAD_CHARACTERS = 1 << 15

Opener = Callable[[], AbstractContextManager[IO[bytes]]]


class File:
    """Bytes that can be opened. `name` is for messages; a `size` of None marks a pipe."""

    def __init__(self, name: str, opener: Opener, size: int | None) -> None:
        self.name = name
        self.open = opener
        self.size = size

    @classmethod
    def at(cls, path: Path) -> "File":
        size = path.stat().st_size if path.is_file() else None
        return cls(str(path), lambda: path.open("rb"), size)

    @classmethod
    def holding(cls, name: str, data: bytes) -> "File":
        return cls(name, lambda: io.BytesIO(data), len(data))

    @classmethod
    def standard_input(cls) -> "File":
        def opener() -> AbstractContextManager[IO[bytes]]:
            # Python aborts on exit if a thread is still waiting inside sys.stdin's own buffer.
            if isinstance(getattr(sys.stdin.buffer, "raw", None), io.FileIO):
                return open(sys.stdin.fileno(), "rb", closefd=False)
            return nullcontext(sys.stdin.buffer)

        return cls("standard input", opener, None)


class Source:
    """One pass over a file's text. Line ends become "\\n" and a byte-order mark is dropped."""

    def __init__(self, file: File, encoding: str = "utf-8") -> None:
        try:
            "a".encode(encoding)
        except (LookupError, ValueError):
            raise UsageError(f"unknown encoding {encoding!r}; try cp1252 or utf-16") from None
        self.name = file.name
        self.is_pipe = file.size is None
        self.bytes_read = 0
        self.chunk_bytes = CHUNK_BYTES
        self._line = 1
        chunks = self._decode(file, encoding)
        if self.is_pipe:  # Joining what a fast pipe has piled up makes full batches.
            chunks = map("".join, groups_ready(chunks, most=max(1, CHUNK_BYTES // PIPE_BYTES)))
        self._chunks = chunks

    @cached_property
    def head(self) -> str:
        """The start of the text, for telling its format. It is not used up."""
        text = ""
        for chunk in self._chunks:
            text += chunk
            if not chunk and "\n" in text.lstrip():
                self._chunks = chain([""], self._chunks)
                break
            if len(text) >= HEAD_CHARACTERS:
                break
        self._chunks = chain([text], self._chunks)
        if len(text) <= HEAD_CHARACTERS:
            return text
        return text[: text.rfind("\n", 0, HEAD_CHARACTERS) + 1 or HEAD_CHARACTERS]

    def chunks(self) -> Iterator[str]:
        """The text in pieces of any size. An empty piece says that a pipe has paused."""
        return self._chunks

    def blocks(self, paragraphs: bool = False) -> Iterator[tuple[int, str]]:
        """(first line number, text) for runs of whole lines, or runs ending in a blank line."""
        last_end = re.compile(r".*\n[ \t]*\n" if paragraphs else r".*\n", re.DOTALL)
        held: list[str] = []
        line, size, tail = 1, 0, ""
        for chunk in self._chunks:
            # A blank line may begin in one chunk and end in the next.
            window = tail + chunk
            found = last_end.match(window)
            cut = found.end() - len(tail) if found else 0
            tail = "\n" if window.rstrip(" \t").endswith("\n") else ""
            if cut > 0:
                text = "".join([*held, chunk[:cut]])
                yield line, _without_marks(text)
                line += text.count("\n")
                held, size, chunk = [], 0, chunk[cut:]
            held.append(chunk)
            size += len(chunk)
            if size > MAX_SENTENCE_CHARACTERS:
                raise self.error(
                    f"no sentence break in {MAX_SENTENCE_CHARACTERS:,} characters, the limit", line
                )
        if text := "".join(held):
            yield line, _without_marks(text).removesuffix("\n") + "\n"

    def close(self) -> None:
        """Let go of the file now, if it was not read to its end."""
        self._chunks = iter(())

    def error(self, message: str, line: int | None = None) -> DataError:
        return DataError(message, self.name, line)

    def _decode(self, file: File, encoding: str) -> Iterator[str]:
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), True)
        started = False
        for data in chain(self._read(file), [b""]):
            try:
                text = decoder.decode(data, final=not data)
            except UnicodeError as error:
                if isinstance(error, UnicodeDecodeError):
                    self._line += _line_ends(error.object[: error.start])
                raise self._not_text(encoding) from None
            if text and not started:
                started, text = True, text.removeprefix("\ufeff")
                if text.count("\0", 0, 1000) > min(8, len(text) // 3):  # UTF-16, or binary.
                    raise self._not_text(encoding)
            self._line += _line_ends(data)
            if text:
                yield text

    def _read(self, file: File) -> Iterator[bytes]:
        try:
            with file.open() as opened:
                raw = cast(io.BufferedReader, opened)
                if not hasattr(raw, "peek"):
                    raw = io.BufferedReader(cast(io.RawIOBase, opened))
                stream = self._unpacked(raw)
                is_pipe = file.size is None
                while (
                    data := stream.read1(PIPE_BYTES) if is_pipe else stream.read(self.chunk_bytes)
                ):
                    self.bytes_read = raw.tell() if file.size else 0
                    yield data
        except (EOFError, zlib.error, OSError) as error:
            cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({error})"
            raise self.error(cause) from None

    def _unpacked(self, raw: io.BufferedReader) -> io.BufferedIOBase:
        start = raw.peek(5)
        if start.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0", b"%PDF-")):
            raise self.error(
                "this is not a text file. Save a spreadsheet as CSV UTF-8 and a document "
                "as plain text; unpack an archive"
            )
        if start.startswith(b"\x1f\x8b"):
            import gzip

            return gzip.GzipFile(fileobj=raw)
        return raw

    def _not_text(self, encoding: str) -> DataError:
        return self.error(
            f"this is not {encoding} text. Name its encoding with --encoding (often cp1252, "
            "latin-1 or utf-16), or save it as UTF-8",
            self._line,
        )


def _line_ends(data: bytes) -> int:
    return data.count(b"\n") or data.count(b"\r")


def _without_marks(text: str) -> str:
    """Drop the byte-order marks that joining files leaves at the start of lines."""
    return text.removeprefix("\ufeff").replace("\n\ufeff", "\n") if "\ufeff" in text else text
