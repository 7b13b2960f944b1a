import shutil

import pytest

from tagger import evaluate, evaluate_predictions
from tagger.evaluation import html_report


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs playwright")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Open a report offline. It must ask for nothing else, and raise nothing."""
    page, problems, path = browser.new_page(offline=True), [], tmp_path / "report.html"
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda sent: sent.url == path.as_uri() or problems.append(sent.url))

    def show(*results):
        path.write_text(html_report(*results), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert problems == []


def column(page, table, number):
    return page.locator(f"#{table} tbody td:nth-child({number})").all_text_contents()


def test_errors_come_by_confidence_and_are_filtered_by_cell_or_word(show, model, gold):
    result = evaluate(model, gold)
    page = show(result)
    assert f"{result.accuracy:.2%}" in column(page, "summary", 2)
    assert page.locator("#reliability circle").count() == len(result.calibration.bins)
    if page.is_visible("#more"):
        page.click("#more")
    confidence = [float(text[:-1]) / 100 for text in column(page, "errors", 3)]
    expected = sorted(result.confidence[~result.correct], reverse=True)
    assert confidence == pytest.approx(expected, abs=0.001)

    truth, guess, tokens, words = result.confusions[0]
    page.click(f'#heat [data-gold="{truth}"][data-predicted="{guess}"]')
    assert (column(page, "errors", 1), column(page, "errors", 2)) == (
        [truth] * tokens,
        [guess] * tokens,
    )
    page.click("#clear")
    page.fill("#word", (word := next(iter(words))).upper())
    marked = page.locator("#errors mark").all_text_contents()
    assert word in marked and all(mark.lower().startswith(word.lower()) for mark in marked)


def test_the_tag_table_sorts_both_ways(show, model, gold):
    page = show(evaluate(model, gold))
    for descending in (False, True):
        page.click("#per-tag th >> text=F1")
        scores = [float(text[:-1]) for text in column(page, "per-tag", 4)]
        assert scores == sorted(scores, reverse=descending) and scores[0] != scores[-1]


def test_each_system_has_its_details(show, model, gold):
    page = show(evaluate(model, gold), evaluate_predictions(gold, gold))
    assert "p-value, paired" in column(page, "summary", 1)
    page.select_option("#system", "1")
    assert page.inner_text("#count") == "0 of 0 errors" and page.is_hidden("#calibration")


def test_words_tags_and_names_stay_text(show, model):
    words = ["</script><img src=x>", "<!--<script>", "$script", "__proto__", "&amp;"]
    gold = [[(word, word), ("the", "DT")] for word in words]
    page = show(evaluate(model, gold, name="</title><img src=x>"))
    assert set(words) <= set(page.locator("#errors mark").all_text_contents())
    assert set(words) <= set(column(page, "per-tag", 1))
    assert page.locator("img").count() == 0


def test_the_page_stays_small_with_500_tags_and_a_sentence_of_100k_tokens(show):
    gold = [[(f"w{n}", f"T{n % 500}") for n in range(100_000)]]
    output = [[(w, tag if n % 7 else f"T{n % 499}") for n, (w, tag) in enumerate(gold[0])]]
    page = show(evaluate_predictions(output, gold))
    assert page.locator("*").count() < 10_000 and len(page.inner_text("#errors")) < 30_000
    page.fill("#word", "w99995")
    assert page.locator("#errors mark").all_text_contents() == ["w99995"]
