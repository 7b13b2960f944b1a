"""The library's main class. Its methods check their arguments, and leave the work to others."""

import operator
import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from tagger import jit, model_file
from tagger.batches import in_threads, slices
from tagger.emissions.base import ANY_TAG, Allowed
from tagger.errors import DataError, ModelError, UsageError
from tagger.inference import answers
from tagger.inference.answers import Decoder
from tagger.inference.constraints import Constraints, Fixed, Lexicon
from tagger.inputs import as_sentences, as_tokens, check_length, check_tokens
from tagger.lists import Sentences, by_sentence
from tagger.model import Model, Settings
from tagger.text import TaggedSentence, Tokenizer, tagged_tokens

if TYPE_CHECKING:
    from tagger.inference.describe import Tables
    from tagger.inference.explain import Explanation
    from tagger.learning.counting import Tagged
    from tagger.learning.refining import Iteration, Refinement

R = TypeVar("R")
Words: TypeAlias = Mapping[str, Collection[str]] | None  # a lexicon: the tags that words may take

TEXTBOOK_SMOOTHING = 0.1


class Tagger:
    """A trained tagger. It never changes, so threads can share it, and it can be pickled.

    Make one with `load` or `train`. Wherever they appear, `lexicon` maps words to the tags that
    they may take, and `fixed` gives a tag or None for each token.
    """

    def __init__(self, model: Model) -> None:
        self.model = model

    @classmethod
    def load(cls, source: str | os.PathLike[str] = "en") -> "Tagger":
        """Open a model file, or the bundled "en" (Penn tags) or "en-upos"."""
        try:
            return cls.from_bytes(model_file.read_file(source))
        except ModelError as error:
            raise ModelError(f"{source}: {error}") from None

    @classmethod
    def from_bytes(cls, data: bytes) -> "Tagger":
        tagger = cls(model_file.from_bytes(data))
        tagger._bytes = data
        return tagger

    @classmethod
    def train(
        cls,
        corpus: "Tagged",
        *,
        order: int | None = None,
        textbook: bool = False,
        smoothing: float | None = None,
        emissions: str | None = None,
        encoder: str | os.PathLike[str] | None = None,
        vectors: str | os.PathLike[str] | None = None,
        on_progress: Callable[[float], None] | None = None,
    ) -> "Tagger":
        """Count a corpus: any iterable of sentences, each a list of (word, tag).

        The order is 2 by default. A `textbook` model is of order 1 by default, has one state for
        each tag and one unknown word, and adds `smoothing` (0.1 by default) to every count.

        `emissions` may also be "neural", "gaussian" or "quantized", over the vectors of an
        `encoder`, of a file of `vectors`, or else of neighbour counts. Giving either implies
        "neural". `on_progress` is told what share of such training is done.
        """
        from tagger.learning.counting import add_tagged, no_evidence
        from tagger.learning.estimate import estimate

        order = (1 if textbook else 2) if order is None else operator.index(order)
        smoothing = TEXTBOOK_SMOOTHING * textbook if smoothing is None else float(smoothing)
        has_vectors = encoder is not None or vectors is not None
        emissions = emissions or ("neural" if has_vectors else "counts")
        settings = Settings(order, bool(textbook), smoothing, emissions)
        if emissions != "counts":
            from tagger.learning.on_vectors import train_on_vectors

            return cls(train_on_vectors(corpus, settings, encoder, vectors, on_progress))
        if has_vectors:
            raise UsageError(
                "counts use no vectors; choose neural, gaussian or quantized emissions"
            )
        return cls(estimate(add_tagged(no_evidence(settings), corpus)))

    def updated(self, corpus: "Tagged") -> "Tagger":
        """A new tagger that has also counted `corpus`, which may bring new tags."""
        from tagger.learning.counting import add_tagged
        from tagger.learning.estimate import estimate

        self.model.require_counts("be updated")
        return Tagger(estimate(add_tagged(self.model.evidence, corpus)))

    def refine(
        self,
        untagged: str | Iterable[Iterable[str]],
        dev: "Tagged | None" = None,
        *,
        iterations: int | None = None,
        textbook: bool = False,
        on_iteration: Callable[["Iteration"], None] | None = None,
    ) -> "Refinement":
        """Baum-Welch on raw text or lists of tokens. The result's `.tagger` is a new tagger.

        Given tagged `dev` sentences, the iteration that tags them best wins. `textbook` asks for
        unmodified Baum-Welch, which forgets the tagged text and usually does harm.
        """
        from tagger.learning.refining import refine

        return refine(self, untagged, dev, iterations, textbook, on_iteration)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model as one file, all at once or not at all."""
        from tagger.atomic import atomic_write

        with atomic_write(path) as file:
            file.write(self.to_bytes())

    def to_bytes(self) -> bytes:
        return self._bytes

    def compile(self) -> "Tagger":
        """Compile the tagging kernels now, so that no later call waits for them."""
        with jit.forced(compiled=True):
            self.tag(["a"])
            self.probabilities_sents([[]])
        return self

    def tag(
        self,
        tokens: Iterable[str],
        *,
        decoder: Decoder = "beam",
        lexicon: Words = None,
        fixed: Fixed = None,
    ) -> list[tuple[str, str]]:
        """Tag one sentence: [(token, tag), ...]."""
        words = as_tokens(tokens)
        check_length(len(words))
        constraints = self._constraints([words], lexicon, None if fixed is None else [fixed])
        work = partial(answers.decode, self.model, decoder)
        return list(zip(words, _on_batch(work, [words], 0, constraints)))  # noqa: B905

    def tag_sents(
        self,
        sentences: Iterable[Iterable[str]],
        *,
        decoder: Decoder = "beam",
        lexicon: Words = None,
        fixed: Sequence[Fixed] | None = None,
    ) -> list[list[tuple[str, str]]]:
        """`tag` for many sentences."""

        def work(batch: Sentences, allowed: Allowed) -> list[list[tuple[str, str]]]:
            tags = iter(answers.decode(self.model, decoder, batch, allowed))
            return [list(zip(words, tags)) for words in batch]  # noqa: B905

        return self._on_batches(work, sentences, lexicon, fixed)

    def predict(
        self,
        sentences: Iterable[Iterable[str]],
        *,
        decoder: Decoder = "beam",
        lexicon: Words = None,
        fixed: Sequence[Fixed] | None = None,
    ) -> list[list[str]]:
        """The tags alone: the fastest call.

        The decoder is Viterbi with a "beam", "exact" Viterbi, or each token's best "posterior".
        """

        def work(batch: Sentences, allowed: Allowed) -> list[list[str]]:
            return by_sentence(answers.decode(self.model, decoder, batch, allowed), batch)

        return self._on_batches(work, sentences, lexicon, fixed)

    def tag_text(
        self, text: str, *, decoder: Decoder = "beam", lexicon: Words = None
    ) -> list[TaggedSentence]:
        """Split raw text into sentences of tokens, each with .text, .tag, .start and .end."""
        if not isinstance(text, str):
            raise TypeError(f"expected a string, not {type(text).__name__}; use tag for tokens")
        spans = self.tokenizer.split(text)
        tags = self.predict([span.words for span in spans], decoder=decoder, lexicon=lexicon)
        return tagged_tokens(spans, tags)

    def probabilities(
        self,
        tokens: Iterable[str],
        *,
        top: int | None = None,
        lexicon: Words = None,
        fixed: Fixed = None,
    ) -> list[dict[str, float]]:
        """For each token, {tag: P(tag | sentence)}, best first. Negligible tags are left out."""
        sentences, fixed_tags = [as_tokens(tokens)], None if fixed is None else [fixed]
        return self.probabilities_sents(sentences, top=top, lexicon=lexicon, fixed=fixed_tags)[0]

    def probabilities_sents(
        self,
        sentences: Iterable[Iterable[str]],
        *,
        top: int | None = None,
        lexicon: Words = None,
        fixed: Sequence[Fixed] | None = None,
    ) -> list[list[dict[str, float]]]:
        """`probabilities` for many sentences."""
        if top is not None and top < 1:
            raise UsageError(f"top must be 1 or more, not {top}")

        def work(batch: Sentences, allowed: Allowed) -> list[list[dict[str, float]]]:
            return by_sentence(answers.probabilities(self.model, batch, allowed, top), batch)

        return self._on_batches(work, sentences, lexicon, fixed)

    def score(self, tokens: Iterable[str], tags: Fixed = None) -> float:
        """ln P(tokens), or ln P(tokens, tags). It is exact for a textbook model."""
        return self.score_sents([as_tokens(tokens)], None if tags is None else [tags])[0]

    def score_sents(
        self,
        sentences: Iterable[Iterable[str]],
        tags: Sequence[Fixed] | None = None,
        *,
        spell_unknown: bool = False,
    ) -> list[float]:
        """`score` for many sentences.

        To compare models, pass `spell_unknown`: a textbook model then pays for the letters of
        each unknown word, as other models always do.
        """

        def work(batch: Sentences, allowed: Allowed) -> list[float]:
            return list(answers.log_likelihoods(self.model, batch, allowed, spell_unknown).data)

        return self._on_batches(work, sentences, None, tags)

    def sample(self, count: int = 1, *, seed: int = 0) -> list[list[tuple[str, str]]]:
        """Draw tagged sentences from the model."""
        from tagger.inference.generate import generate

        return list(generate(self.model, count, seed))

    def explain(
        self, tokens: Iterable[str], *, lexicon: Words = None, fixed: Fixed = None
    ) -> "Explanation":
        """Each token's candidates with their scores, and the path that was chosen."""
        from tagger.inference.explain import explain

        batch = [as_tokens(tokens)]
        constraints = self._constraints(batch, lexicon, None if fixed is None else [fixed])
        return _on_batch(partial(explain, self.model), batch, 0, constraints)

    def known(self, sentences: Iterable[Iterable[str]]) -> list[list[bool]]:
        """Whether each token was in the tagged text that the model was trained on."""
        return self._on_batches(
            lambda batch, _: by_sentence(self.model.evidence.known(batch), batch), sentences
        )

    def lexicon(self, allowed: Mapping[str, Collection[str]]) -> Lexicon:
        """Check a lexicon once, to pass it to many calls."""
        if isinstance(allowed, Lexicon) and allowed.tags == self.tags:
            return allowed
        return Lexicon(allowed, self.tags)

    def info(self) -> dict[str, Any]:
        """The settings, sizes, sources and checksum."""
        from tagger.inference.describe import describe

        return describe(self.model, self.to_bytes())

    def tables(self) -> "Tables":
        """A textbook model's transition and emission probabilities."""
        from tagger.inference.describe import tables

        return tables(self.model)

    @property
    def tags(self) -> tuple[str, ...]:
        return self.model.evidence.states.tags

    @property
    def tag_column(self) -> str | None:
        """The corpus column that the model learnt, such as "upos" or "xpos"."""
        return self.model.evidence.tag_column

    @cached_property
    def tokenizer(self) -> Tokenizer:
        """Splits raw text as the training corpus was split."""
        return Tokenizer(self.model.evidence.conventions)

    @cached_property
    def _bytes(self) -> bytes:
        return model_file.to_bytes(self.model)

    def __reduce__(self) -> tuple[Callable[[bytes], "Tagger"], tuple[bytes]]:
        return Tagger.from_bytes, (self.to_bytes(),)

    def __repr__(self) -> str:
        sources = "; ".join(self.model.evidence.sources)
        return f"<Tagger of {len(self.tags)} tags, from {sources}>"

    def _constraints(
        self, sentences: Sentences, lexicon: Words, fixed: Sequence[Fixed] | None
    ) -> Constraints | None:
        if lexicon is None and fixed is None:
            return None
        if fixed is not None and len(fixed) != len(sentences):
            raise DataError(f"got {len(sentences)} sentences but tags for {len(fixed)}")
        return Constraints(self.lexicon(lexicon or {}), fixed)

    def _on_batches(
        self,
        work: Callable[[Sentences, Allowed], list[R]],
        sentences: Iterable[Iterable[str]],
        lexicon: Words = None,
        fixed: Sequence[Fixed] | None = None,
    ) -> list[R]:
        listed = as_sentences(sentences)
        constraints = self._constraints(listed, lexicon, fixed)
        results = in_threads(
            lambda part: _on_batch(work, listed[part], part.start, constraints),
            slices(listed, self.model.emissions.batch_tokens),
        )
        return list(chain.from_iterable(results))


def _on_batch(
    work: Callable[[Sentences, Allowed], R],
    batch: Sentences,
    first: int,
    constraints: Constraints | None,
) -> R:
    try:
        return work(batch, ANY_TAG if constraints is None else constraints.allowed(batch, first))
    except TypeError:  # every model joins the tokens, which is a free check that they are strings
        check_tokens(batch, first)
        raise
