import itertools
import pickle
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagger.limits import MAX_PROSE_SENTENCE_CHARS
from tagger.text import Tokenizer
from tagger.text.characters import INVISIBLE

PIECES = [
    *[" ", " ", " ", ". ", "\n", "\r\n", "\r", "\n\n", " " * 300, "word " * 15, "x" * 190],
    *".,!?:;()>\"'’“”-@#$%/。\u0301\u200b\u200d\x00\ud800🇫👩",
    *["The", "a", "I", "Dr", "U.S", "n't", "l'", "-il", "3", "pm", "http://", "cannot", "học sinh"],
]
texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=60).map("".join)


def visible(text):
    return [c for c in text if not (c.isspace() or c in INVISIBLE or c in "\u200c\u200d")]


def streamed(tokenizer, chunks):
    return [span for spans in tokenizer.stream(chunks) for span in spans]


def cut(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]


@given(text=texts)
def test_offsets_are_exact_and_nothing_visible_is_lost(tokenizers, text):
    for tokenizer in tokenizers.values():
        for spans in (tokenizer.split(text), [tokenizer.split_line(text)] if visible(text) else []):
            words = [word for span in spans for word in span.words]
            offsets = [pair for span in spans for pair in span.offsets()]
            assert [text[start:end] for start, end in offsets] == words
            assert all(a[1] <= b[0] for a, b in itertools.pairwise(offsets))
            assert all(map(visible, words))
            assert visible("".join(words)) == visible(text)
            for span in spans:
                assert span.text == text[span.offsets()[0][0] : span.offsets()[-1][1]]


@given(text=texts, size=st.integers(1, 700))
def test_a_stream_equals_the_whole_however_it_is_cut(tokenizers, text, size):
    text *= 8
    assert streamed(tokenizers["web"], cut(text, size)) == tokenizers["web"].split(text)


@pytest.mark.parametrize("unit", ["word ", "a", ".", "(", "http://a.b/", "e\u0301\u0302", "A. "])
def test_endless_prose_is_given_breaks(unit):
    text = unit * (25_000 // len(unit))
    spans = Tokenizer().split(text)
    assert [len(span.text) <= MAX_PROSE_SENTENCE_CHARS for span in spans] == [True] * 3
    assert all(span.text[0] not in "\u0301\u0302" for span in spans)
    assert visible("".join(span.text for span in spans)) == visible(text)
    assert streamed(Tokenizer(), cut(text, 777)) == spans


def test_a_forced_break_falls_between_words():
    spans = Tokenizer().split("abcdef " * 4000)
    assert {word for span in spans for word in span.words} == {"abcdef"}


@pytest.mark.parametrize("chunk", ["w{}-x " * 50, " " * 500, "x" * 500])
def test_a_stream_holds_little(chunk):
    tracemalloc.start()
    for _ in Tokenizer().stream(chunk.replace("{}", str(n)) for n in range(2000)):
        pass
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 600_000  # the input is a megabyte


def test_a_pause_flushes_up_to_the_last_line_end():
    batches = list(Tokenizer().stream(["One two\nthr", "", "ee\n", "", "\nFour"]))
    found = [[(span.text, span.start, span.new_paragraph) for span in spans] for spans in batches]
    one, three, four = ("One two", 0, True), ("three", 8, False), ("Four", 15, True)
    assert found == [[], [one], [], [three], [], [four]]


def test_a_pickled_tokenizer_keeps_its_conventions(tokenizers):
    copy = pickle.loads(pickle.dumps(tokenizers["web"]))
    assert copy.split_line("can't-do").words == ["ca", "n't", "-", "do"]
