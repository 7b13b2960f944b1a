import gzip
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from tagger import DataError, Tagger, compare, evaluate, evaluate_predictions, read_corpus


def tagged(*lines):
    return [[tuple(item.split("/")) for item in line.split()] for line in lines]


def words_of(sentences):
    return [[word for word, _ in sentence] for sentence in sentences]


def flat(rows):
    return [item for row in rows for item in row]


def test_the_figures_of_a_worked_example():
    model = Tagger.train(tagged("a/X a/X a/Y b/Y", "b/Y c/Z"))
    gold = tagged("a/X a/Y b/Y", "new/Y", "c/Z other/X")
    output = tagged("a/X a/X b/Y new/Y c/Z", "other/Z")  # its sentence breaks do not matter
    result = evaluate_predictions(output, gold, known_to=model)
    assert (result.tokens, result.sentences, result.accuracy) == (6, 3, 4 / 6)
    assert (result.known_accuracy, result.unknown_accuracy) == (3 / 4, 1 / 2)
    assert (result.ambiguous_accuracy, result.sentence_accuracy) == (1 / 2, 1 / 3)
    assert result.baseline_accuracy == 4 / 6  # a is X, and an unknown word is Y
    assert result.confusions == [("X", "Z", 1, {"other": 1}), ("Y", "X", 1, {"a": 1})]
    assert evaluate_predictions(output, gold).known_accuracy is None
    assert evaluate(model, tagged("c/Z")).unknown_accuracy is None


def test_the_figures_agree_with_scikit_learn(model, gold):
    metrics = pytest.importorskip("sklearn.metrics")
    result = evaluate(model, iter(gold))
    truth, guess = [tag for _, tag in flat(gold)], flat(model.predict(words_of(gold)))
    tags, *columns, _ = zip(*result.per_tag, strict=True)
    expected = metrics.precision_recall_fscore_support(
        truth, guess, labels=tags, zero_division=np.nan
    )
    np.testing.assert_allclose(np.array(columns, float), expected)
    assert result.accuracy == metrics.accuracy_score(truth, guess) < 0.95
    assert result.macro_f1 == approx(metrics.f1_score(truth, guess, average="macro"))
    matrix = metrics.confusion_matrix(truth, guess, labels=tags)
    cells = {(tags[i], tags[j]): matrix[i, j] for i, j in np.argwhere(matrix) if i != j}
    assert {(c.gold, c.predicted): c.tokens for c in result.confusions} == cells
    rows = flat(model.probabilities_sents(words_of(gold)))
    confidence = [row[tag] for row, tag in zip(rows, guess, strict=True)]
    brier = metrics.brier_score_loss(np.equal(truth, guess), confidence)
    assert result.calibration.brier == approx(brier)


def test_accuracy_agrees_with_the_official_ud_scorer(shared, run, tmp_path):
    udeval = pytest.importorskip("udtools.udeval")
    data = gzip.decompress((shared / "ud" / "en_ewt-ud-dev.conllu.gz").read_bytes())
    (tmp_path / "gold.conllu").write_bytes(data)
    run("tag -i gold.conllu -o half.conllu -m en")
    run("tag -i half.conllu -o out.conllu -m en-upos")
    official = udeval.evaluate(*map(udeval.load_conllu_file, ["gold.conllu", "out.conllu"]))
    for model, column in [("en", "xpos"), ("en-upos", "upos")]:
        command = f"evaluate gold.conllu -m {model} --predicted out.conllu --json"
        found = [system["accuracy"] for system in run(command).json]
        assert found == approx([official[column.upper()].f1] * 2)


def test_predictions_line_up_however_their_accents_are_encoded():
    assert evaluate_predictions(tagged("cafe\u0301/N a/N"), tagged("caf\xe9/N a/D")).accuracy == 0.5


def test_known_words_are_those_that_the_tagger_knows(gold):
    model = Tagger.load()
    gold = gold + tagged("“/`` Zorblat/NNP can’t/MD (/-LRB- 1234/CD")
    assert evaluate(model, gold).groups["known"].tolist() == flat(model.known(words_of(gold)))


def test_identical_systems_give_p_1_and_a_better_one_does_not(model, gold):
    weak, strong = evaluate(model, gold), evaluate("en", gold)
    same = evaluate_predictions(model.tag_sents(words_of(gold)), gold)
    assert compare(weak, same) == (0, (0, 0), 1)
    difference, (low, high), p_value = compare(weak, strong)
    assert 0 < low < difference == approx(strong.accuracy - weak.accuracy)
    assert difference < high and p_value < 0.001
    with pytest.raises(DataError, match="same words and tags"):
        compare(weak, evaluate(model, gold[1:]))


def test_it_says_when_the_test_sentences_were_trained_on(model, train, gold):
    assert "trained on about 100%" in evaluate(model, train).warnings[0]
    assert 0.5 < evaluate(model, train + gold).overlap < 0.9
    assert evaluate(model, gold).overlap == 0
    assert evaluate(model, [s for s in train if len(s) < 8]).warnings == []


def test_the_short_sentences_that_recur_in_ewt_raise_no_alarm(shared):
    assert evaluate("en-upos", shared / "ud" / "en_ewt-ud-test.conllu.gz").warnings == []


def test_it_says_when_gold_has_tags_that_the_model_lacks(model):
    result = evaluate(model, tagged("The/DT dog/ANIMAL ./."))
    assert result.missing_tags == {"ANIMAL": 1}
    assert "'ANIMAL'" in result.warnings[0]


@pytest.mark.parametrize(
    ("name", "column", "message"),
    [("en", "upos", "has UPOS tags .* gives Penn"), ("en-upos", "xpos", "has Penn .* gives UPOS")],
)
def test_another_kind_of_tag_is_an_error_and_not_0_percent(name, column, message):
    gold = list(read_corpus("sample:test", tag_column=column))
    with pytest.raises(DataError, match=message):
        evaluate(name, gold)
    assert evaluate(name, gold, tagset="universal").accuracy > 0.85
    assert evaluate(name, "sample:test").accuracy > 0.9  # by name, it follows the model's column


def test_a_tagger_that_uses_few_of_the_gold_tags_is_still_scored(gold):
    nouns = [[(word, "NN") for word, _ in sentence] for sentence in gold]
    share = np.mean([tag == "NN" for _, tag in flat(gold)])
    assert evaluate_predictions(nouns, gold).accuracy == share
    assert evaluate(Tagger.train(nouns), gold).accuracy == share


def test_universal_tags_pool_counts_and_probabilities():
    model = Tagger.train(tagged("a/NN", "a/NNS", "b/VB"), textbook=True, smoothing=0)
    fine, coarse = (evaluate(model, tagged("a/NNS"), tagset=it) for it in (None, "universal"))
    assert (fine.confidence[0], coarse.confidence[0]) == approx((0.5, 1))
    assert (fine.groups["ambiguous"][0], coarse.groups["ambiguous"][0]) == (True, False)
    assert coarse.accuracy == coarse.baseline_accuracy == 1


def test_an_induced_model_is_scored_by_many_to_one_and_v_measure(train, gold):
    metrics = pytest.importorskip("sklearn.metrics")
    model = Tagger.train([[(w, f"C{min(len(w), 6)}") for w, _ in s] for s in train]).model
    settings = replace(model.evidence.settings, induced=True)
    model = Tagger(replace(model, evidence=replace(model.evidence, settings=settings)))
    truth, classes = [tag for _, tag in flat(gold)], flat(model.predict(words_of(gold)))
    pairs = Counter(zip(classes, truth, strict=True))
    best = sum(max(pairs[name, tag] for tag in set(truth)) for name in set(classes))
    found = evaluate(model, gold).to_dict()
    assert found["accuracy"] == found["many_to_one"] == best / len(truth)
    assert found["v_measure"] == approx(metrics.v_measure_score(truth, classes))
    assert found["warnings"] == [] and found["baseline_accuracy"] is None


def test_the_signature_changes_with_all_that_the_figures_depend_on(model, train, gold):
    results = [
        evaluate(model, gold),
        evaluate(model, [[(gold[0][0][0], "X"), *gold[0][1:]], *gold[1:]]),
        evaluate(model, gold, seed=1),
        evaluate(model, gold, tagset="universal"),
        evaluate(Tagger.train(train[1:], textbook=True), gold),
    ]
    assert len({result.signature for result in results}) == len(results)
    assert evaluate(model, gold).to_dict() == results[0].to_dict()


def test_bad_arguments_are_refused(model, gold):
    with pytest.raises(DataError, match="there are 0"):
        evaluate(model, [[]])
    with pytest.raises(TypeError, match=r"not a \(word, tag\) pair"):
        evaluate(model, [["The", "dog"]])
    with pytest.raises(TypeError, match="evaluate_predictions"):
        evaluate(gold, gold)
