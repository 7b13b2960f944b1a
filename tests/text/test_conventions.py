import gzip
import json
from collections import Counter

import pytest

from tagger.text import Conventions, Tokenizer


def test_json_round_trip(tokenizers):
    for tokenizer in tokenizers.values():
        stored = json.dumps(tokenizer.conventions.to_json())
        assert Conventions.from_json(json.loads(stored)) == tokenizer.conventions


@pytest.mark.parametrize(
    "change",
    [
        {"split_hyphens": 1},
        {"clitics": "'s"},
        {"clitics": [""]},
        {"openers": [3]},
        {"fused": ["x"]},
    ],
)
def test_junk_is_refused(change):
    with pytest.raises((TypeError, ValueError)):
        Conventions.from_json(Conventions().to_json() | change)


def test_a_missing_field_is_refused():
    with pytest.raises(KeyError):
        Conventions.from_json({})


def test_the_order_of_the_vocabulary_does_not_matter():
    counts = {"Été": 5, "été": 9, "Ete": 2, "ete": 1, "Dr.": 3, "n't": 4, "'s": 4, "a b": 1}
    assert Conventions.learn(counts) == Conventions.learn(dict(reversed(counts.items())))


def test_nothing_private_is_kept():
    private = ["jo@example.org", "jo@example.org.", "www.example.org.", "555-0123", "555 0123"]
    assert Conventions.learn(dict.fromkeys(private, 50)) == Conventions()


def read_treebank(path):
    """(whether it starts a paragraph, its text, its words) for each sentence."""
    for block in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n")]
        text = block.partition("# text = ")[2].partition("\n")[0]
        yield "# newpar" in block, text, [row[1] for row in rows if row[0].isdigit()]


def f1(gold, found):
    def places(pieces):
        end = 0
        for piece in pieces:
            start, end = end, end + len("".join(piece.split()))
            yield start, end

    gold, found = set(places(gold)), set(places(found))
    return 2 * len(gold & found) / (len(gold) + len(found))


def test_accuracy_on_english_web_text(shared):
    train = read_treebank(shared / "ud/en_ewt-ud-train.conllu.gz")
    conventions = Conventions.learn(Counter(word for *_, words in train for word in words))
    dev = list(read_treebank(shared / "ud/en_ewt-ud-dev.conllu.gz"))
    raw = "".join(("\n\n" if starts else " ") + text for starts, text, _ in dev)
    spans = Tokenizer(conventions).split(raw)
    gold_words = [word for *_, words in dev for word in words]
    assert f1(gold_words, [word for span in spans for word in span.words]) > 0.991
    assert f1([text for _, text, _ in dev], [span.text for span in spans]) > 0.865
