import pytest

from tagger import Tagger, read_corpus


@pytest.fixture(scope="session")
def train():
    return list(read_corpus("sample:train"))


@pytest.fixture(scope="session")
def held_out():
    return [*read_corpus("sample:dev"), *read_corpus("sample:test")]


@pytest.fixture(scope="session")
def text(held_out):
    return [[word for word, _ in sentence] for sentence in held_out]


@pytest.fixture(scope="session")
def full(train):
    return Tagger.train(train)


@pytest.fixture(scope="session")
def textbook(train):
    return Tagger.train(train, textbook=True)


@pytest.fixture(params=["full", "textbook"])
def model(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def upos():
    return Tagger.load("en-upos")
