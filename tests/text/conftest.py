import pytest

from tagger.text import Conventions, Tokenizer

ENGLISH = {"n't": 50, "'s": 60, "'ve": 9, "'ll": 9, "not": 40, "na": 3, "I": 90, "Calif.": 4}
ENGLISH |= {"the": 500, "The": 50, "he": 80, "He": 20, "of": 300, "Of": 2}
VOCABULARIES = {
    "web": ENGLISH | {"-": 100, "e-mail": 6, "non-stop": 2, "well": 30},
    "newspaper": ENGLISH | {"-": 2, "well-known": 9, "long-term": 9},
    "brown": {"don't": 40, "it's": 30, "$5": 9, "$3.50": 2, "5%": 4, "long-term": 9},
    "french": {"l'": 90, "qu'": 30, "d'": 70, "-il": 9, "-t-il": 4, "-vous": 3}
    | {"rendez-vous": 2, "d'abord": 3, "aujourd'hui": 5, "peut-être": 6},
    "turkish": {"Ankara'da": 30, "Ali'nin": 40, "'li": 2, "sen": 50},
    "swedish": {"EU:s": 5, "FN:s": 3, "t.ex.": 9, "kl.": 4},
    "ordinals": {f"{day}.": 2 for day in range(1, 9)},
    "vietnamese": {"học sinh": 5, "đại học": 4, "sinh viên": 3, "đi": 9},
}


@pytest.fixture(scope="session")
def tokenizers():
    """A tokenizer for each kind of corpus, and `neutral`, which has seen none."""
    learned = {name: Tokenizer(Conventions.learn(counts)) for name, counts in VOCABULARIES.items()}
    return learned | {"neutral": Tokenizer()}
