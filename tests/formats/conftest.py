import pytest

from tagger import formats
from tagger.formats import File, Options, Output, Result, Source
from tagger.text import Tokenizer

TOKENIZER = Tokenizer()


def _batches(data, name="f.txt", **options):
    data = data.encode() if isinstance(data, str) else data
    options = Options(tokenizer=TOKENIZER, **options)
    return formats.read(Source(File.holding(name, data), options.encoding), options)


@pytest.fixture(scope="session")
def batches():
    return _batches


@pytest.fixture(scope="session")
def words():
    """The sentences of a file's content, read as `tagger tag` reads it."""
    return lambda *args, **options: [
        row for batch in _batches(*args, **options) for row in batch.words if row
    ]


@pytest.fixture(scope="session")
def retag():
    """A file's content, written in the format `to` with the tag that `tag` gives each word."""

    def retag(data, name, to, tag=lambda word: "T", tagset=("T",), **options):
        output = Output(to, tagset, "xpos")
        parts = []
        for batch in _batches(data, name, **options):
            tags = [list(map(tag, row)) for row in batch.words]
            parts.append(formats.writer(to)(batch, Result(tags), output))
            output.sentences += sum(map(bool, batch.words))
        return "".join(parts)

    return retag


@pytest.fixture
def save(tmp_path):
    def save(name, data):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return save
