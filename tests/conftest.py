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


def pytest_sessionfinish(session):
    """Where everything is installed, as in .ci/run, a test that skips is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("TAGGER_NO_SKIPS") and reporter.stats.get("skipped"):
        reporter.write_line("\nTAGGER_NO_SKIPS is set, but tests were skipped", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
