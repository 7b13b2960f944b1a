"""JSON lines: `{"tokens": [...], "tags": [...]}`, or `{"text": "..."}` to be tokenized."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from tagger.errors import DataError
from tagger.formats.batch import Batch, Options, Output, Result, quoted
from tagger.formats.raw import lines_of
from tagger.formats.source import Source
from tagger.lists import bounds_of, cut, flatten

if TYPE_CHECKING:
    from tagger.text import Span

WORD_FIELDS = ("tokens", "words")
TAG_FIELDS = ("tags", "pos", "pos_tags", "upos", "xpos")
SHAPE = 'each line must be one object, {"tokens": [...], "tags": [...]} or {"text": "..."}'


class Record(NamedTuple):
    fields: dict[str, Any]
    words: list[list[str]]  # A text may hold any number of sentences.
    tags: list[list[str]]
    tag_field: str | None = None
    spans: "list[Span] | None" = None


@dataclass(kw_only=True)
class JsonBatch(Batch):
    records: list[Record]


def read(source: Source, options: Options) -> Iterator[Batch]:
    for first, text in source.blocks():
        records, lines = [], []
        for number, line in enumerate(lines_of(text), first):
            if not line.strip():
                continue
            try:
                records.append(_record(json.loads(line), options))
            except DataError as error:
                raise source.error(str(error), number) from None
            except (ValueError, RecursionError) as error:
                cause = getattr(error, "msg", "it is too deep or too long")
                raise source.error(f"this is not JSON ({cause}); {SHAPE}", number) from None
            lines += [number] * len(records[-1].words)
        if records:
            yield _batch(source, records, lines)


def _batch(source: Source, records: list[Record], lines: list[int]) -> Batch:
    field = (records[0].tag_field or "").lower()
    spans = flatten(record.spans or [] for record in records)
    return JsonBatch(
        source.name,
        flatten(record.words for record in records),
        lambda sentence, _: lines[sentence],
        flatten(record.tags for record in records),
        None if field in ("", "tags") else field,
        spans=spans if len(spans) == len(lines) else None,
        records=records,
    )


def _record(fields: object, options: Options) -> Record:
    if not isinstance(fields, dict):
        raise DataError(SHAPE)
    names = {name.lower(): name for name in fields}

    def present(*wanted: str | None) -> list[str]:
        return [names[name.lower()] for name in wanted if name and name.lower() in names]

    word_fields = present(options.word_column) or present(*WORD_FIELDS, "text")
    if not word_fields or (options.word_column and not present(options.word_column)):
        raise DataError(f"found the fields {quoted(list(fields))}, but {SHAPE}")
    # Beside a text, "tokens" or "words" may be only a count.
    word_fields.sort(key=lambda name: isinstance(fields[name], int))
    words = fields[word_fields[0]]
    if isinstance(words, str) and word_fields[0] not in WORD_FIELDS:
        if options.tagged or options.tokenizer is None:
            raise DataError('this is text without tags, but "tokens" and "tags" are needed')
        spans = options.tokenizer.split(words)
        blanks = [[""] * len(span.words) for span in spans]
        return Record(fields, [span.words for span in spans], blanks, spans=spans)
    if not isinstance(words, list) or not set(map(type, words)) <= {str}:
        kind = "a list of strings" if word_fields[0] in WORD_FIELDS else "a string"
        raise DataError(f"{word_fields[0]!r} must be {kind}, not {quoted(words)}")

    if options.tag_column in ("upos", "xpos"):
        candidates = present(options.tag_column, "tags")
    elif options.tag_column:
        candidates = present(options.tag_column)
    else:
        candidates = present(options.default_column, *TAG_FIELDS)
    tag_field = next((name for name in candidates if _are_tags(fields[name], len(words))), None)
    if tag_field is None and options.tagged:
        name = (candidates or [options.tag_column or "tags"])[0]
        raise DataError(f"{name!r} must be a list of {len(words)} tags, one for each token")
    given = fields[tag_field] if tag_field else [None] * len(words)
    tags = ["" if tag is None or tag == "_" else str(tag).strip() for tag in given]
    if "sentence_starts" not in fields:
        return Record(fields, [words], [tags], tag_field)
    starts = fields["sentence_starts"]
    if not _are_starts(starts, len(words)):
        raise DataError('"sentence_starts" must be token positions, rising from 0')
    bounds = [*starts, len(words)]
    return Record(fields, cut(words, bounds), cut(tags, bounds), tag_field)


def _are_tags(value: object, size: int) -> bool:
    kinds = {str, int, type(None)}
    return isinstance(value, list) and len(value) == size and set(map(type, value)) <= kinds


def _are_starts(value: object, size: int) -> bool:
    if not isinstance(value, list) or not set(map(type, value)) <= {int}:
        return False
    return [*value, size][0] == 0 and all(a < b for a, b in pairwise([*value, size]))


def write(batch: Batch, result: Result, output: Output) -> str:
    records = batch.records if isinstance(batch, JsonBatch) else _new_records(batch)
    encode = json.JSONEncoder(ensure_ascii=False).encode
    lines, end = [], 0
    for record in records:
        start, end = end, end + len(record.words)
        fields = dict(record.fields)
        if output.merged:
            fields["source_file" if "file" in fields else "file"] = batch.path
        if record.spans is not None:
            _put(fields, "tokens", flatten(record.words))
            _put(fields, "offsets", flatten(span.offsets() for span in record.spans))
            if isinstance(batch, JsonBatch):
                fields["sentence_starts"] = bounds_of(record.words)[:-1]
        # A field called "tags" that is not one tag a token belongs to the user.
        taken = "tags" in fields and record.tag_field != "tags"
        tags = flatten(result.tags[start:end])
        _put(fields, "pos" if taken else "tags", tags)
        if result.probabilities is not None:
            tokens = flatten(result.probabilities[start:end])
            sure = [round(token.get(tag, 0.0), 4) for token, tag in zip(tokens, tags, strict=True)]
            _put(fields, "confidences", sure)
            if output.top:
                top = [
                    {tag: round(token[tag], 4) for tag in list(token)[: output.top]}
                    for token in tokens
                ]
                _put(fields, "top", top)
        lines.append(encode(fields) + "\n")
    # A lone surrogate, which UTF-8 cannot hold, goes back to the escape that it came from.
    return "".join(lines).encode(errors="backslashreplace").decode()


def _put(fields: dict[str, Any], name: str, per_token: list[Any]) -> None:
    """Replace an earlier answer, but not a field of the user's that has the same name."""
    old = fields.get(name, per_token)
    is_answer = isinstance(old, list) and len(old) == len(per_token)
    fields[name if is_answer else f"tagger_{name}"] = per_token


def _new_records(batch: Batch) -> Iterator[Record]:
    """Offsets count from the start of the sentence's own text, as they do in a text record."""
    for index, words in enumerate(batch.words):
        if batch.spans is None:
            yield Record({"tokens": words}, [words], [])
        else:
            span = batch.spans[index]
            fields = {"text": span.text, "start": span.start}
            yield Record(fields, [words], [], spans=[replace(span, start=0)])
