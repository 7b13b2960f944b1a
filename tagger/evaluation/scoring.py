"""Gets a system's tags for a gold corpus, and checks that the two can be compared."""

import os
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, zip_longest
from typing import Literal, TypeAlias

from tagger.errors import DataError, UsageError
from tagger.evaluation.gold import Gold, Source
from tagger.evaluation.result import Evaluation, System
from tagger.formats.batch import quoted
from tagger.formats.conllu import column_for
from tagger.lists import flatten
from tagger.tagger import Tagger
from tagger.tagsets import listed, to_universal

Tagset: TypeAlias = Literal["universal"] | None

# Unrelated tag sets still share a few tags, such as "." and "SYM".
MOST_FOREIGN = 0.7


def evaluate(
    model: Tagger | str | os.PathLike[str],
    gold: Source,
    *,
    tagset: Tagset = None,
    seed: int = 0,
    name: str | None = None,
) -> Evaluation:
    """Tag the words of `gold` and score the tags.

    `gold` is any iterable of [(word, tag), ...], or a corpus's name or path, which is read from
    the column that the model learnt. `tagset="universal"` maps both sides to 12 tags. `seed` is
    for the resampling.
    """
    if isinstance(model, str | os.PathLike):
        name = name or os.fspath(model)
        model = Tagger.load(model)
    if not isinstance(model, Tagger):
        raise TypeError(
            f"expected a Tagger, not {type(model).__name__}; "
            "use evaluate_predictions for another tagger's output"
        )
    gold = Gold.read(gold, column_of(model))
    gold.require(1, "evaluation")
    name = name or "the model"
    if not model.model.evidence.settings.induced and tagset is None:
        check_tag_sets(name, model.tags, gold)
    return score_model(model, gold, tagset, seed, name)


def evaluate_predictions(
    predicted: Source,
    gold: Source,
    *,
    tagset: Tagset = None,
    seed: int = 0,
    known_to: Tagger | None = None,
) -> Evaluation:
    """Score any tagger's output. Its words must be those of `gold`; its sentence breaks need not.

    `known_to` is a model whose training data says which words count as known or ambiguous.
    """
    gold = Gold.read(gold, column_of(known_to) if known_to else None)
    gold.require(1, "evaluation")
    output = Gold.read(predicted, gold.tag_column)
    _check_words(output, gold)
    name = output.name if output.places[0].path else "the other tagger"
    if tagset is None:
        check_tag_sets(name, output.tags, gold, "read other predictions with --predicted-column")
    system = System(name, output.tags, _tag_map(output.tags, tagset), None, output)
    return Evaluation(system, gold, _tag_map(gold.tag_counts, tagset), tagset, seed, known_to)


def score_model(
    model: Tagger, gold: Gold, tagset: Tagset = None, seed: int = 0, name: str = "the model"
) -> Evaluation:
    """`evaluate` without its checks, for a model whose tags are known to be the corpus's."""
    gold_map = _tag_map(gold.tag_counts, tagset)
    answers = flatten(model.predict(gold.words))
    if model.model.evidence.settings.induced:
        mapping = _many_to_one(answers, map(gold_map.__getitem__, gold.tags))
    else:
        mapping = _tag_map(model.tags, tagset)
    return Evaluation(System(name, answers, mapping, model), gold, gold_map, tagset, seed)


def column_of(model: Tagger) -> str | None:
    """The column to read gold tags from, if the corpus has it and the user names no other."""
    if model.model.evidence.settings.induced:
        return None
    return model.tag_column or column_for(None, model.tags)


def check_tag_sets(
    name: str,
    tags: Iterable[str],
    gold: Gold,
    other_fix: str = "use another model (en has Penn tags, and en-upos has UPOS)",
) -> None:
    """Refuse gold tags of another kind, against which an accuracy would mean nothing."""
    given = Counter(tags)
    foreign = {tag: count for tag, count in gold.tag_counts.most_common() if tag not in given}
    theirs = {tag: count for tag, count in given.most_common() if tag not in gold.tag_counts}
    # Both ways, since a tagger that says only NN is poor but not of another kind.
    shares = sum(foreign.values()) / len(gold.tags), sum(theirs.values()) / given.total()
    if min(shares) > MOST_FOREIGN:
        column = f" (column {gold.tag_column})" if gold.tag_column else ""
        raise DataError(
            f"the tag sets do not match: {gold.name}{column} has {_described(foreign)}, but "
            f"{name} gives {_described(theirs)}. Read other gold tags with --tag-column "
            f"(tag_column= in read_corpus), {other_fix}, or map both with --tagset universal"
        )


def _tag_map(tags: Iterable[str], tagset: Tagset) -> dict[str, str]:
    if tagset not in (None, "universal"):
        raise UsageError(f"the tagset must be 'universal' or None, not {tagset!r}")
    return to_universal(tags) if tagset else {tag: tag for tag in set(tags)}


def _many_to_one(classes: Sequence[str], tags: Iterable[str]) -> dict[str, str]:
    """Each class stands for the gold tag that it meets most often."""
    pairs = Counter(zip(classes, tags, strict=True)).most_common()
    return dict(pair for pair, _ in reversed(pairs))


def _described(tags: Collection[str]) -> str:
    families = {"UPOS": {"PROPN", "AUX", "PUNCT", "CCONJ"}, "Penn": {"NNP", "VBP", "PRP", "JJS"}}
    family = next((f"{name} " for name, signs in families.items() if signs & set(tags)), "")
    return f"{family}tags such as {listed(sorted(tags, key=str.isalpha, reverse=True)[:4])}"


def _check_words(output: Gold, gold: Gold) -> None:
    def place(corpus: Gold, token: int, word: str | None) -> str:
        if word is None:
            return f"has ended, after {token:,} tokens"
        sentence = int(corpus.bounds.searchsorted(token, "right")) - 1
        number = token - corpus.bounds[sentence] + 1
        return f"has {quoted(word)} as token {number} of {corpus.describe(sentence)}"

    if output.words == gold.words:
        return
    pairs = zip_longest(chain.from_iterable(output.words), chain.from_iterable(gold.words))
    for token, (found, wanted) in enumerate(pairs):
        if found != wanted and _composed(found) != _composed(wanted):
            raise DataError(
                f"the tokens do not line up: the prediction {place(output, token, found)}, where "
                f"the gold {place(gold, token, wanted)}. Give the other tagger the gold tokens"
            )


def _composed(word: str | None) -> str | None:
    return word and unicodedata.normalize("NFC", word)
