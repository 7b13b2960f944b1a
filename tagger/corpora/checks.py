"""Signs that a corpus is not what its user thinks it is."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from operator import eq

from tagger.formats import Batch
from tagger.formats.batch import quoted
from tagger.lists import flatten

SAMPLE_SENTENCES = 200
FULL_STOPS = (".", "!", "?", "。", "।")


def check_tag_column(batch: Batch) -> None:
    """Refuse a file's first batch if its tags are plainly lemmas, heads or row numbers."""
    rows = [row for row in (batch.tags or [])[:SAMPLE_SENTENCES] if row]
    words, tags = flatten(batch.words[:SAMPLE_SENTENCES]), flatten(rows)
    spelled = [(w, t) for w, t in zip(words, tags, strict=True) if w.isalpha() and len(w) > 1 and t]
    stems = sum(t == w or (len(t) > 1 and w.lower().startswith(t)) for w, t in spelled)
    swapped = sum(w.isupper() and not t.isupper() for w, t in spelled)
    if len(spelled) >= 3 and stems > 0.4 * len(spelled):
        kind = "words or lemmas"
    elif len(set(tags)) > len(set(words)) and swapped > 0.7 * len(spelled) > 0:
        kind = "words, and the words like tags"
    elif len(set(tags)) > len(set(words)) and 2 * sum(map(eq, words, words[1:])) > len(words) > 5:
        kind = "words, and the words like sentence names"
    elif len(tags) >= 3 and 10 * sum(map(_are_positions, rows)) >= 9 * len(rows):
        kind = "heads or row numbers"
    else:
        return
    raise batch.error(
        f"the tags look like {kind} ({quoted(' '.join(rows[0][:5]))}); "
        "choose the right columns with --tag-column and --word-column",
        0,
    )


def _are_positions(tags: list[str]) -> bool:
    positions = list(map(str, range(len(tags) + 1)))
    return tags == positions[1:] or (tags.count("0") == 1 and set(tags) <= set(positions))


def check_only_sentence(batch: Batch, sentence: int) -> None:
    """Refuse a file whose one sentence is plainly many."""
    words = batch.words[sentence]
    one_a_row = batch.line(sentence, 0) != batch.line(sentence, len(words) - 1)
    if sum(map(words.count, FULL_STOPS)) > 2 or (one_a_row and len(words) > 500):
        raise batch.error(
            f"there are no sentence breaks: all {len(words):,} tokens make one sentence. "
            + (
                "Put a blank row after each sentence, or name a column with --sentence-column"
                if one_a_row
                else "Put each sentence on a line of its own"
            ),
            sentence,
        )


def likely_slips(counts: Mapping[str, int]) -> list[tuple[str, str]]:
    """(rare tag, common tag) for tags that differ only in case or stray punctuation, and for
    very rare tags that are a common one with two letters swapped or one doubled."""
    slips = []
    commonest: dict[str, str] = {}
    for tag, count in Counter(counts).most_common():
        plain = unicodedata.normalize("NFKC", tag).casefold().replace(" ", "").rstrip(".,;") or tag
        meant = commonest.setdefault(plain, tag)
        if meant == tag and count <= 2 and len(tag) > 3:
            near = (other for other in _retyped(tag) if counts.get(other, 0) >= 10 * count)
            meant = next(near, tag)
        if meant != tag:
            slips.append((tag, meant))
    return slips


def _retyped(tag: str) -> list[str]:
    swapped = [tag[:i] + tag[i + 1] + tag[i] + tag[i + 2 :] for i in range(len(tag) - 1)]
    return swapped + [tag[:i] + tag[i + 1 :] for i in range(1, len(tag)) if tag[i] == tag[i - 1]]
