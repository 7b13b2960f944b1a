"""Test accuracy of every tagger on every corpus, and the chart of speed against accuracy."""

import math
from pathlib import Path

from bench.measure import best, brown_words, print_header, print_row, size
from bench.peers import PEERS
from shared_corpora import CORPORA, load, words_of

from tagger import Tagger

CHART = Path(__file__).parents[2] / "docs" / "speed-accuracy.svg"
CHART_CORPUS = "EWT XPOS"
TAGGERS = {"tagger": lambda train: Tagger.train(train).compile().predict, **PEERS}
CAN_DO_BROWN = ("tagger", "NLTK TnT", "rustling HMM")  # the rest take from 10 minutes to hours


def main(names: tuple[str, ...]) -> None:
    print_header("corpus", *TAGGERS)
    for corpus in (name for name in CORPORA if name.startswith(names)):
        train, test = load(corpus, "train"), load(corpus, "test")
        vocabulary = {word for words in words_of(train) for word in words}
        gold = [pair for sentence in test for pair in sentence]
        cells, points = [], {}
        for name, make in TAGGERS.items():
            if corpus == "brown" and name not in CAN_DO_BROWN:
                cells.append("not run")
                continue
            predict = make(train)
            found = [tag for tags in predict(words_of(test)) for tag in tags]
            right = [tag == guess for (_, tag), guess in zip(gold, found, strict=True)]
            new = [ok for ok, (word, _) in zip(right, gold, strict=True) if word not in vocabulary]
            accuracy = 100 * sum(right) / len(right)
            cells.append(f"{accuracy:.2f} ({100 * sum(new) / len(new):.1f})")
            if corpus == CHART_CORPUS:
                points[name] = speed(predict), accuracy
        print_row(corpus, *cells)
        if points:
            CHART.write_text(chart(points), "utf-8")


def speed(predict) -> float:
    """Tokens a second, over about a second's worth of Brown."""
    probe = brown_words(2_000, ":dev")
    text = brown_words(round(size(probe) / best(predict, lambda: (probe,), runs=1)))
    return size(text) / best(predict, lambda: (text,), runs=1)


def chart(points: dict[str, tuple[float, float]]) -> str:
    def x(tokens_a_second: float) -> float:
        return 70 + 135 * (math.log10(tokens_a_second) - 3)

    def y(accuracy: float) -> float:
        return 310 - 17.5 * (accuracy - 80)

    parts = ['<rect width="680" height="365" fill="#fff"/>']
    for power, label in enumerate(["1k", "10k", "100k", "1M", "10M"], 3):
        parts.append(f'<path d="M{x(10**power)} {y(96)}V{y(80)}" stroke="#e2e6ea"/>')
        parts.append(f'<text x="{x(10**power)}" y="328">{label}</text>')
    for accuracy in range(80, 97, 4):
        parts.append(f'<path d="M70 {y(accuracy)}H650" stroke="#e2e6ea"/>')
        parts.append(f'<text x="46" y="{y(accuracy) + 4}">{accuracy}%</text>')
    parts.append('<text x="360" y="352">tokens a second (log scale)</text>')
    parts.append('<text x="360" y="18">Accuracy on English web text (EWT test, Penn tags)</text>')
    for name, (tokens_a_second, accuracy) in points.items():
        left, top = round(x(tokens_a_second), 1), round(y(accuracy), 1)
        colour = "#0b62c4" if name == "tagger" else "#5b6773"
        parts.append(f'<circle cx="{left}" cy="{top}" r="6" fill="{colour}"/>')
        shift = (
            -10 if name in ("CRFsuite", "NLTK perceptron", "rustling HMM") else 21
        )  # these lie close to others
        parts.append(f'<text x="{left}" y="{top + shift}" fill="{colour}">{name}</text>')
    style = 'font-family="sans-serif" font-size="13" text-anchor="middle"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="680" height="365" {style}>'
    return "\n".join([opening, *parts, "</svg>\n"])
