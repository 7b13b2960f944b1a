import os
from pathlib import Path

import pytest
from hypothesis import settings

SHARED = Path(os.environ.get("TAGGER_CORPORA", Path(__file__).parents[2] / "shared")).resolve()
if SHARED.is_dir():
    os.environ["NLTK_DATA"] = str(SHARED / "nltk_data")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of outside corpora, which holds `ud/` and `nltk_data/`."""
    if not SHARED.is_dir():
        pytest.skip("needs outside corpora: set TAGGER_CORPORA (see corpora/README.md)")
    return SHARED
