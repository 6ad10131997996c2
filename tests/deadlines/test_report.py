"""The report in a real browser."""

import shutil

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")

MARKUP = '</script><img src=x onerror="document.title=1"><script>document.title=1</script>'


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def show(browser):
    """Opens a report, and afterwards checks that it raised no error and asked for nothing else."""
    page, trouble = browser.new_page(viewport={"width": 1280, "height": 720}), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or trouble.append(request.url))

    def opened(path):
        page.goto(path.as_uri())
        return page

    yield opened
    page.close()
    assert trouble == []


def files_shown(page):
    return [name.partition("-")[0] for name in page.locator("tbody tr:visible .name small").all_inner_texts()]


def test_the_table_sorts_and_filters(guide, show):
    page = show(guide[0] / "report.html")
    assert page.locator("#timeline a.lane").count() == 7
    assert files_shown(page)[:3] == ["software", "hosting", "supply"]
    page.click("th:has-text('Term ends')")
    assert files_shown(page)[:3] == ["software", "consulting", "hosting"]
    page.click("th:has-text('Term ends')")
    assert files_shown(page)[:2] == ["distribution", "warehouse"]
    page.fill("#search", "LARKSPUR tidewell")
    assert files_shown(page) == ["hosting"]
    page.fill("#search", "")
    page.select_option("#show", "missed")
    assert (files_shown(page), page.inner_text("#shown")) == (["software"], "1 of 8")


def test_a_click_goes_to_the_clause_and_shows_the_proof(guide, show):
    page = show(guide[0] / "report.html")
    page.click("#timeline a:has-text('hosting')")
    assert not page.is_visible("#portfolio")
    source = (guide[0] / "examples/contracts/hosting-agreement.txt").read_text(encoding="utf-8")
    assert page.text_content(".text:visible") == source
    page.click(".item[data-name=expiration_date]:visible")
    mark, text = page.locator("mark.active"), page.locator(".text:visible").bounding_box()
    assert "continues for two (2) years" in mark.inner_text()
    assert text["y"] < mark.bounding_box()["y"] < text["y"] + text["height"]
    assert "2024-05-22 + 2 years = 2026-05-22" in page.inner_text(".proof:visible")
    page.click(".item[data-name=notice_deadline]:visible")
    assert "2027-05-22 - 90 days = 2027-02-21" in page.inner_text(".proof:visible")

    page.click(".back:visible")
    page.click("#timeline a:has-text('supply-agreement')")
    page.click(".item[data-name=expiration_date]:visible")
    assert "shall expire on June 30, 2027" in page.inner_text(".proof:visible blockquote")
    assert page.locator("mark.active:visible").count() == 0


def test_markup_stays_text(tmp_path, monkeypatch, portfolio, contractdb, show):
    monkeypatch.chdir(tmp_path)
    text = f"{MARKUP}\n\n{'Nothing happens. ' * 80}\n\nThis Agreement expires on June 30, 2027.\n"
    portfolio(tmp_path, {"<script>{{ 7 * 7 }}.txt": text, "empty of terms.txt": "A note about nothing.\n"})
    (tmp_path / "in/broken.pdf").write_text("not a PDF")
    ran = contractdb(f"report in --brief --as-of 2027-01-04 --to in/report.html --title '{MARKUP}' -j 1")
    page = show(tmp_path / "in/report.html")
    assert ran.status == 1
    assert "broken.pdf" in page.inner_text("#portfolio .notice")
    assert page.inner_text("#portfolio h1") == MARKUP
    assert "expiration date was not found" in page.inner_text("#review")
    page.click("#timeline a:has-text('<script>{{ 7 * 7 }}.txt')")
    assert MARKUP in page.inner_text(".text:visible")
    assert "text left out" in page.inner_text(".text:visible")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
