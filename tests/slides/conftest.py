import pytest

from course_lib.slides.page import page as html
from tests.browser import browser_page
from tests.slides import standard


@pytest.fixture(scope="module")
def browser():
    with browser_page(viewport={"width": 1920, "height": 1080}) as page:
        yield page


@pytest.fixture
def show(browser, tmp_path):
    def open_slides(slides):
        (tmp_path / "deck.html").write_text(html(slides), encoding="utf-8")
        browser.emulate_media(media="null")
        standard.open_deck(browser, tmp_path / "deck.html")
        return browser

    return open_slides
