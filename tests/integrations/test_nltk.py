import pickle

import nltk
import pytest
from nltk.tag.brill import fntbl37

from tagger import Tagger, pos_tag, read_corpus
from tagger.integrations.nltk import NltkTagger

TRAIN, TEST = (list(read_corpus(f"sample:{split}")) for split in ("train", "test"))


@pytest.fixture(scope="module")
def model():
    return Tagger.train(TRAIN)


def test_nltks_scores_are_those_of_the_models_tags(model):
    adapter = NltkTagger(model)
    found = model.predict([nltk.tag.untag(sentence) for sentence in TEST])
    gold = [tag for sentence in TEST for _, tag in sentence]
    pairs = list(zip(gold, (tag for tags in found for tag in tags), strict=True))
    assert isinstance(adapter, nltk.TaggerI)
    assert adapter.accuracy(TEST) == sum(a == b for a, b in pairs) / len(pairs)
    assert adapter.confusion(TEST)[pairs[0]] == pairs.count(pairs[0])
    assert f"{gold[0]} |" in adapter.evaluate_per_tag(TEST)


def test_with_no_model_it_is_pos_tag_and_feeds_a_chunker():
    words = ["The", "old", "dog", "went", "to", "the", "door"]
    tagged = NltkTagger().tag(words)
    assert tagged == pos_tag(words)
    tree = nltk.RegexpParser("NP: {<DT><JJ>*<NN>}").parse(tagged)
    chunks = [nltk.tag.untag(chunk) for chunk in tree.subtrees(lambda t: t.label() == "NP")]
    assert chunks == [words[:3], words[5:]]


def test_a_brill_tagger_corrects_it_and_can_be_pickled():
    adapter = NltkTagger(Tagger.train(TRAIN[:20]))
    brill = nltk.BrillTaggerTrainer(adapter, fntbl37()).train(TRAIN[20:60], max_rules=5)
    assert pickle.loads(pickle.dumps(brill)).accuracy(TRAIN[20:60]) > adapter.accuracy(TRAIN[20:60])


@pytest.mark.parametrize("name", ["treebank", "brown", "conll2000"])
def test_corpus_views_train_and_are_tagged_as_they_are(shared, name):
    corpus = getattr(nltk.corpus, name)
    view = corpus.tagged_sents()[:300]
    model = Tagger.train(view)
    assert model.to_bytes() == Tagger.train([list(s) for s in view]).to_bytes()
    assert NltkTagger(model).accuracy(view) > 0.95
    assert len(model.tag_sents(corpus.sents()[:5])) == 5
