"""The work of `tagger tag` on one input: batches in, tagged bytes out."""

from collections.abc import Collection, Iterator, Mapping
from typing import TYPE_CHECKING

from tagger import formats
from tagger.batches import in_threads
from tagger.cli.progress import note
from tagger.formats import Batch, Options, Output, Result, Source
from tagger.formats.background import in_background
from tagger.formats.conllu import column_for

if TYPE_CHECKING:
    from tagger import Tagger
    from tagger.inference.answers import Decoder

# A gold file may lack a tag here and there. With more blanks than this it is partly tagged.
GOLD_BLANK_SHARE = 0.02

Fixed = list[list[str | None] | None] | None


class Job:
    """A model and the ways of using it that hold for every input."""

    def __init__(
        self,
        tagger: "Tagger",
        decoder: "Decoder",
        top: int,
        keep_tags: bool | None,
        universal: bool,
    ) -> None:
        self.tagger, self.decoder, self.top, self.keep_tags = tagger, decoder, top, keep_tags
        self.column = column_for(tagger.tag_column, tagger.tags)
        self.lexicon: Mapping[str, Collection[str]] | None = None
        self.mapping: dict[str, str] | None = None
        if universal:
            from tagger.tagsets import to_universal

            self.mapping = to_universal(tagger.tags)

    def use_lexicon(self, lexicon: Mapping[str, Collection[str]]) -> None:
        self.lexicon = self.tagger.lexicon(lexicon)

    def output(self, to: str | None, merged: bool) -> Output:
        tags = set(self.mapping.values() if self.mapping else self.tagger.tags)
        return Output(to, tags, self.column, min(self.top, len(tags)), merged)

    def run(self, source: Source, reading: Options, output: Output) -> Iterator[bytes]:
        """Tagging has threads of its own, so that the kernels overlap reading and writing."""
        name = formats.format_of(source, reading)
        if name == "slash" and reading.format is None:
            note(f"{source.name} is already tagged, so its words are used; see --from")
        if output.format is None:
            own = name if name in ("conllu", "columns") else "slash"
            output.format = "columns" if self.top else own
        write = formats.writer(output.format)
        keep = self.keep_tags if name == "conllu" else bool(self.keep_tags)
        with_probabilities = bool(self.top) or output.format == "jsonl"

        def tag(item: tuple[Batch, Fixed]) -> tuple[Batch, Result]:
            return item[0], self._tag(*item, with_probabilities)

        batches = self._with_fixed_tags(formats.read(source, reading._replace(format=name)), keep)
        # A pipe must be answered without reading ahead.
        results = in_background(map(tag, batches)) if source.is_pipe else in_threads(tag, batches)
        for batch, result in results:
            text = write(batch, result, output)
            output.sentences += sum(map(bool, batch.words))
            try:
                yield text.encode()
            except UnicodeEncodeError:
                why = "{} is not valid Unicode; use --to jsonl"
                batch.refuse(batch.words, _has_surrogate, why)
                yield text.encode(errors="backslashreplace")  # It is in a file's name.

    def _with_fixed_tags(
        self, batches: Iterator[Batch], keep: bool | None
    ) -> Iterator[tuple[Batch, Fixed]]:
        """Each batch with the tags to keep. If `keep` is None, the first batch decides."""
        automatic = keep is None
        tokens = blanks = 0
        for batch in batches:
            rows = batch.tags or []
            if automatic and not keep:
                tokens += sum(map(len, rows))
                blanks += sum(row.count("") for row in rows)
                if keep is False and blanks > GOLD_BLANK_SHARE * tokens:
                    raise batch.error(
                        "the file starts fully tagged but has many blank tags by here; "
                        "say which you want, --keep-tags or --replace-tags",
                        next(index for index, row in enumerate(rows) if "" in row),
                    )
                keep = blanks > GOLD_BLANK_SHARE * tokens if tokens else None
            if not keep or not any(map(any, rows)):
                yield batch, None
                continue
            if automatic:
                note(f"keeping the tags that {batch.path} has; --replace-tags would tag afresh")
                automatic = False
            self._check_known(batch, rows)
            yield batch, [[tag or None for tag in row] if any(row) else None for row in rows]

    def _check_known(self, batch: Batch, rows: list[list[str]]) -> None:
        known = {"", *self.tagger.tags}
        for sentence, row in enumerate(rows):
            if not known.issuperset(row):
                token = next(index for index, tag in enumerate(row) if tag not in known)
                raise batch.error(
                    f"{batch.words[sentence][token]!r} has the tag {row[token]!r}, which the "
                    "model lacks; correct it, or use --replace-tags",
                    sentence,
                    token,
                )

    def _tag(self, batch: Batch, fixed: Fixed, with_probabilities: bool) -> Result:
        tagger, words, mapping = self.tagger, batch.words, self.mapping
        tags = tagger.predict(words, decoder=self.decoder, lexicon=self.lexicon, fixed=fixed)
        probabilities = None
        if with_probabilities:
            probabilities = tagger.probabilities_sents(words, lexicon=self.lexicon, fixed=fixed)
        if mapping:
            tags = [list(map(mapping.__getitem__, row)) for row in tags]
            if probabilities:
                probabilities = [[_merged(p, mapping) for p in row] for row in probabilities]
        return Result(tags, probabilities)


def _merged(probabilities: dict[str, float], mapping: dict[str, str]) -> dict[str, float]:
    sums: dict[str, float] = {}
    for tag, probability in probabilities.items():
        sums[mapping[tag]] = sums.get(mapping[tag], 0.0) + probability
    return dict(sorted(sums.items(), key=lambda item: -item[1]))


def _has_surrogate(word: str) -> bool:
    return any("\ud800" <= character <= "\udfff" for character in word)
