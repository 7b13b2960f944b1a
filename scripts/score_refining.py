"""Measure what Baum-Welch does to accuracy, and print Markdown tables.

Usage: python scripts/score_refining.py [dev|test]
"""

import sys

from bench.measure import print_header, print_row
from shared_corpora import CORPORA, load, words_of

from tagger import Tagger, evaluate, read_words

SIZES = (200, 2000, None)


def accuracy(model: Tagger, gold: list) -> float:
    return 100 * evaluate(model, gold).accuracy


def change(tagged: list, untagged: list, gold: list) -> str:
    model = Tagger.train(tagged)
    before, after = accuracy(model, gold), accuracy(model.refine(untagged).tagger, gold)
    return f"{before:.2f} → {after:.2f}"


def main(split: str) -> None:
    news = list(read_words("conll2000", tokenizer=Tagger.load().tokenizer))
    other = "dev" if split == "test" else "test"  # only its words are used
    print_header("corpus", "200 sentences", "2,000 sentences", "all")
    for corpus in CORPORA:
        train, gold, more = load(corpus, "train"), load(corpus, split), load(corpus, other)
        parts = [(train[:size], train[size or len(train) :] + more) for size in SIZES]
        print_row(corpus, *(change(tagged, words_of(rest), gold) for tagged, rest in parts))

    train, gold = load("treebank", "train"), load("treebank", split)
    untagged = words_of(train[200:]) + news
    print(
        "\n200 treebank sentences, with the rest and conll2000:",
        change(train[:200], untagged, gold),
    )
    web = words_of(load("EWT XPOS", "train"))
    print("the treebank, adapted to EWT:", change(train, web, load("EWT XPOS", split)), "\n")

    print_header("start", "method", *(f"{n} iteration{'s' * (n != 1)}" for n in (0, 1, 2, 5, 10)))
    for name, tagged, text in (("200 sentences", train[:200], untagged), ("all", train, news)):
        for textbook in (True, False):
            model, found = Tagger.train(tagged, textbook=textbook), []
            for n in (0, 1, 2, 5, 10):
                found.append(
                    accuracy(model.refine(text, iterations=n, textbook=textbook).tagger, gold)
                )
            print_row(name, "textbook" if textbook else "default", *(f"{a:.2f}" for a in found))


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "test")
