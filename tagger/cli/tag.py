"""`tagger tag`: what to read, where to write it, and carrying on past a bad file."""

import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

import typer

from tagger import formats
from tagger.cli import options
from tagger.cli.models import Model
from tagger.cli.progress import ProgressBar
from tagger.cli.tag_files import inputs_of, open_output, plan_outputs
from tagger.cli.tag_job import Job
from tagger.errors import DataError, TaggerError, UsageError
from tagger.formats import File, Options, Output, Source

_TAGGING = "Tagging"


def tag(
    text: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TEXT]...", help="Text to tag.", show_default=False),
    ] = None,
    inputs: Annotated[
        list[str] | None,
        typer.Option("--input", "-i", metavar="PATH", help="A file or folder to tag; repeatable."),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="PATH", help="A file, or a folder to mirror into."),
    ] = None,
    model: Model = "en",
    to: Annotated[
        str | None,
        typer.Option(
            "--to",
            metavar="FORMAT",
            help="slash, columns, csv, conllu or jsonl. By default the extension of -o tells.",
        ),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="K",
            help="Also list each token's K likeliest tags, with their probabilities.",
            rich_help_panel=_TAGGING,
        ),
    ] = None,
    lexicon: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Limit words to certain tags: a word and its allowed tags on each line.",
            rich_help_panel=_TAGGING,
        ),
    ] = None,
    keep_tags: Annotated[
        bool | None,
        typer.Option(
            "--keep-tags/--replace-tags",
            help="Keep the tags that the input has, and fill in the rest. "
            "By default they are kept only in a partly tagged CoNLL-U file.",
            show_default=False,
            rich_help_panel=_TAGGING,
        ),
    ] = None,
    decoder: Annotated[
        Literal["beam", "exact", "posterior"],
        typer.Option(
            help="Viterbi with a beam, exact Viterbi, or each token's likeliest tag.",
            rich_help_panel=_TAGGING,
        ),
    ] = "beam",
    tagset: Annotated[
        Literal["universal"] | None,
        typer.Option(
            help="Map the model's tags to the 12 universal ones.", rich_help_panel=_TAGGING
        ),
    ] = None,
    format: options.Format = None,
    encoding: options.Encoding = "utf-8",
    word_column: options.WordColumn = None,
    tag_column: options.TagColumn = None,
    sentence_column: options.SentenceColumn = None,
) -> None:
    """Tag text, files or standard input.

    Prints one sentence a line as word/TAG. CoNLL-U and columns come back in their own format.

    \b
    Examples:
      tagger tag "Time flies like an arrow."
      tagger tag --top 3 "Time flies like an arrow."
      tagger tag -i story.txt -o story.csv
      tagger tag -i texts/ -o tagged/ --to conllu -m en-upos
      cat sentences.txt | tagger tag --from tokens
    """
    from tagger import Tagger

    if format is not None:
        formats.check_name(format, formats.READERS, "--from")
    if to is not None:
        formats.check_name(to, formats.WRITERS, "--to")
    files = inputs_of(text or [], inputs or [], output)
    plan = plan_outputs(files, inputs or [], output, to, also_read=[model, str(lexicon)])
    if top and any(target.format in ("slash", "conllu") for target in plan):
        raise UsageError("--top needs room for its probabilities: use --to columns, csv or jsonl")

    tagger = Tagger.load(model)
    job = Job(tagger, decoder, top or 0, keep_tags, universal=tagset is not None)
    if tag_column and tag_column.lower() in ("upos", "xpos"):
        job.column = tag_column.lower()
    if lexicon is not None:
        from tagger.formats.lexicon import read_lexicon

        job.use_lexicon(read_lexicon(Source(File.at(lexicon), encoding), tagger.tags))
    reading = Options(
        format,
        "utf-8" if text and text != ["-"] else encoding,
        tag_column and tag_column.lower(),
        word_column,
        sentence_column,
        default_column=job.column,
        tokenizer=tagger.tokenizer,
    )
    run = _Run(
        job,
        reading,
        [file for _, file in files],
        show_progress=bool(output) or not sys.stdout.isatty(),
    )
    try:
        for target in plan:
            run.write(*target)
    finally:
        run.progress(1.0)
    if run.failures:
        raise TaggerError(f"{run.failures:,} of {len(files):,} files could not be tagged")


class _Run:
    """Writes one output after another, and counts the inputs that fail."""

    def __init__(self, job: Job, reading: Options, files: list[File], show_progress: bool):
        sizes = [file.size or 0 for file in files]
        self.job, self.reading = job, reading
        self.alone = len(sizes) == 1
        self.total, self.done = sum(sizes) if show_progress else 0, 0
        self.progress = ProgressBar("tagging")
        self.failures = 0

    def write(self, path: Path | None, to: str | None, files: list[File], merged: bool) -> None:
        output = self.job.output(to, merged)
        failures_before = self.failures
        with suppress(_NothingToKeep), open_output(path, to) as stream:
            for file in files:
                try:
                    self._write_file(file, output, stream)
                except DataError as error:
                    if self.alone:
                        raise
                    self.failures += 1
                    self.progress(1.0)
                    print(f"error: {error}", file=sys.stderr)
                self.done += file.size or 0
            if self.failures - failures_before == len(files):
                raise _NothingToKeep

    def _write_file(self, file: File, output: Output, stream: BinaryIO) -> None:
        with closing(Source(file, self.reading.encoding)) as source:
            for data in self.job.run(source, self.reading, output):
                stream.write(data)
                stream.flush()
                if self.total:
                    self.progress((self.done + source.bytes_read) / self.total)


class _NothingToKeep(Exception):
    """Every input of an output failed, so what was at its path must stay."""
