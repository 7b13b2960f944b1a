"""Train emissions over vectors on one corpus, and print their accuracy and speed.

    python scripts/score_vectors.py treebank --encoder FacebookAI/roberta-base
    python scripts/score_vectors.py Turkish --encoder FacebookAI/xlm-roberta-base
    python scripts/score_vectors.py "EWT XPOS" --emissions counts neural gaussian quantized

The model is scored after a round trip through its file. Training time includes opening the
encoder; tagging time does not.
"""

import argparse
import time

import numpy as np
from shared_corpora import CORPORA, Tagged, load, words_of

from tagger import Tagger, evaluate


def calibration_error(model: Tagger, gold: Tagged) -> float:
    """The mean gap between confidence and accuracy, over ten bins of confidence."""
    found = model.probabilities_sents(words_of(gold), top=1)
    best = [item for sentence in found for token in sentence for item in token.items()]
    right = np.array([tag for tag, _ in best]) == [tag for pairs in gold for _, tag in pairs]
    confidence = np.array([probability for _, probability in best])
    bins = np.minimum(confidence * 10, 9).astype(int)
    return np.abs(np.bincount(bins, confidence - right)).sum() / len(best)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", choices=CORPORA)
    parser.add_argument("--emissions", nargs="+", default=["neural"])
    parser.add_argument("--encoder")
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--save", metavar="MODEL", help="keep the last model here")
    arguments = parser.parse_args()
    train, gold = load(arguments.corpus, "train"), load(arguments.corpus, arguments.split)

    for emissions in arguments.emissions:
        start = time.perf_counter()
        data = Tagger.train(train, emissions=emissions, encoder=arguments.encoder).to_bytes()
        training = time.perf_counter() - start
        model = Tagger.from_bytes(data).compile()
        if arguments.save:
            model.save(arguments.save)
        start = time.perf_counter()
        tokens = sum(map(len, model.predict(words_of(gold))))
        speed = tokens / (time.perf_counter() - start)
        result = evaluate(model, gold)
        print(
            f"{arguments.corpus} {arguments.split}, {emissions}: accuracy {result.accuracy:.2%}, "
            f"unknown words {result.unknown_accuracy:.2%}, "
            f"calibration error {calibration_error(model, gold):.2%}, training {training:.0f} s, "
            f"tagging {speed:,.0f} tokens/s, file {len(data) / 1e6:.1f} MB",
            flush=True,
        )


if __name__ == "__main__":
    main()
