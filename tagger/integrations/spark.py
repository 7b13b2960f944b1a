"""Tags a column of a Spark DataFrame, or refines a model on one."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

import pandas as pd
from pyspark import StorageLevel
from pyspark.sql import DataFrame
from pyspark.sql.functions import pandas_udf
from pyspark.sql.types import ArrayType, StringType

from tagger.errors import UsageError
from tagger.inputs import check_tokens
from tagger.integrations import ModelSource, as_tagger
from tagger.learning.counting import Tagged
from tagger.learning.expectation import Expectation, expect
from tagger.learning.refining import Iteration, Refinement, run_iterations
from tagger.model import Model
from tagger.tagger import Tagger
from tagger.text import tagged_tokens

TAGS = "array<string>"
TOKENS = "array<struct<text: string, tag: string, start: int, end: int, sentence: int>>"


def tag_column(
    frame: DataFrame, column: str, model: ModelSource = "en", *, output: str = "tags"
) -> DataFrame:
    """The frame with one more column. A null row gives null, and an empty one an empty array.

    An array of tokens gives an array of tags. Text gives an array of tokens, each with its text,
    tag, start, end, and the number of its sentence.
    """
    tag_rows, result = (_tag_texts, TOKENS) if _holds_text(frame, column) else (_tag_arrays, TAGS)
    if output.lower() in map(str.lower, frame.columns):
        raise UsageError(f"the frame already has a column {output!r}; name another with output=")
    shared = frame.sparkSession.sparkContext.broadcast(as_tagger(model))

    def tag_batches(batches: Iterator[pd.Series]) -> Iterator[pd.Series]:
        for rows in batches:
            tagged = iter(tag_rows(shared.value, rows.dropna().tolist()))
            yield pd.Series([None if null else next(tagged) for null in rows.isna()], dtype=object)

    return frame.withColumn(output, pandas_udf(tag_batches, result)(frame[column]))


def refine(
    frame: DataFrame,
    column: str,
    model: ModelSource = "en",
    dev: Tagged | None = None,
    *,
    iterations: int | None = None,
    textbook: bool = False,
    on_iteration: Callable[[Iteration], None] | None = None,
) -> Refinement:
    """`Tagger.refine` on a column of text or of token arrays, with the E-step on executors."""
    tagger, context = as_tagger(model), frame.sparkSession.sparkContext
    tokenizer = tagger.tokenizer if _holds_text(frame, column) else None

    def sentences_of(row: Any) -> list[list[str]]:
        if tokenizer is not None:
            return [span.words for span in tokenizer.split(row[0])]
        check_tokens([row[0]])
        return [row[0]]

    sentences = frame.select(column).dropna().rdd.flatMap(sentences_of)

    def expect_all(current: Model) -> Expectation:
        shared = context.broadcast(Tagger(current))

        def expect_partition(part: Iterable[list[str]]) -> list[Expectation]:
            return [expect(shared.value.model, part)]

        try:
            parts = sentences.mapPartitions(expect_partition)
            total: Expectation = parts.treeAggregate(
                Expectation(), Expectation.plus, Expectation.plus
            )
            return total
        finally:
            shared.destroy()

    sentences.persist(StorageLevel.MEMORY_AND_DISK)  # every iteration reads the same tokens
    try:
        return run_iterations(
            tagger,
            expect_all,
            dev,
            iterations=iterations,
            textbook=textbook,
            on_iteration=on_iteration,
            source=f"the Spark column {column}",
        )
    finally:
        sentences.unpersist()


def _holds_text(frame: DataFrame, column: str) -> bool:
    kind = frame.select(column).schema[0].dataType
    item = kind.elementType if isinstance(kind, ArrayType) else kind
    if not isinstance(item, StringType):
        raise UsageError(
            f"the column {column!r} holds {kind.simpleString()}; "
            "it must hold text (string) or tokens (array<string>)"
        )
    return item is kind


def _tag_arrays(tagger: Tagger, rows: list[Any]) -> list[Any]:
    return tagger.predict(rows)


def _tag_texts(tagger: Tagger, texts: list[str]) -> list[Any]:
    rows = list(map(tagger.tokenizer.split, texts))
    spans = list(chain.from_iterable(rows))
    sentences = iter(tagged_tokens(spans, tagger.predict([span.words for span in spans])))
    return [
        [(*token, n) for n, tokens in enumerate(islice(sentences, len(row))) for token in tokens]
        for row in rows
    ]
