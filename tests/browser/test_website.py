"""The website, opened from disk as it would be from a USB stick."""

import re
import subprocess
import sys
from html.parser import HTMLParser
from urllib.parse import unquote, urlparse

import pytest
from playwright.sync_api import expect

from course import LESSONS, cells
from driving import ROOT, serious_faults

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
# What sticks out of the slide's body. MathJax's hidden copy for screen readers may.
OVERFLOW = """() => {
    const slide = Reveal.getCurrentSlide(), body = slide.querySelector('.body') || slide;
    const frame = body.getBoundingClientRect();
    return [...body.querySelectorAll('h1, p, li, table, img, mjx-container > svg')].filter(part => {
        const box = part.getBoundingClientRect();
        return box.top < frame.top - 1 || box.bottom > frame.bottom + 1
            || box.left < frame.left - 1 || box.right > frame.right + 1;
    }).map(part => part.textContent);
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "teaching.website", folder], cwd=ROOT, check=True)
    return folder


class Tags(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.links, self.ids, self.alts = [], {"", "top"}, []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.links += filter(None, [attrs.get("href"), attrs.get("src")])
        self.ids.add(attrs.get("id"))
        if tag == "img":
            self.alts.append(attrs.get("alt") or "")


def figures(lesson):
    outputs = [output for cell in cells(lesson) for output in cell.get("outputs", [])]
    return sum("image/png" in output.get("data", {}) for output in outputs)


def test_no_link_is_broken_and_every_figure_has_alt_text(site):
    pages = {path: Tags(path) for path in site.rglob("*.html")}
    assert len(pages) > 2 * len(LESSONS)
    for path, tags in pages.items():
        assert all(len(alt) > 40 for alt in tags.alts), path.name
        for link in (link for link in map(urlparse, tags.links) if not link.scheme):
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            assert target.is_file() and target.is_relative_to(site), (path.name, link.path)
            assert not link.fragment or link.fragment in pages[target].ids, (path.name, link)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_loads_and_is_accessible(site, page, scheme):
    page.emulate_media(color_scheme=scheme)
    faults = []
    for path in sorted(site.rglob("*.html")):
        if path.parent.name != "slides":
            page.goto(path.as_uri())
            page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
            faults += [(path.name, *fault) for fault in serious_faults(page)]
    assert faults == []


def test_search_maths_and_fold_outs(site, page):
    page.goto((site / "index.html").as_uri())
    page.get_by_placeholder("Search").fill("harmonic")
    page.keyboard.press("Enter")
    page.locator("#search-results").get_by_role("link", name="04 · Precision").first.click()
    expect(page.locator("mjx-container svg").first).to_be_visible()
    for summary, hidden in (("Solution", "return tn / (tn + fp)"), ("b) Precision 0.6", "Right.")):
        fold = page.locator("details", has_text=summary).first
        assert hidden not in fold.inner_text()
        fold.locator("summary").click()
        assert hidden in fold.inner_text()


@each_lesson
def test_the_page_and_the_slides_have_every_figure(site, lesson):
    for folder in (site, site / "slides"):
        assert len(Tags(folder / f"{lesson.stem}.html").alts) == figures(lesson)


@each_lesson
def test_no_slide_is_clipped(site, page, lesson):
    page.goto((site / "slides" / f"{lesson.stem}.html").as_uri())
    page.wait_for_function("Reveal.isReady() && MathJax.startup.promise.then(() => true)")
    assert page.locator(".formula svg").count() == page.locator("section.formula").count()
    while not page.evaluate("Reveal.isLastSlide()"):
        assert page.evaluate(OVERFLOW) == []
        page.keyboard.press("ArrowRight")
    assert page.evaluate(OVERFLOW) == []


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_handout_is_one_page(site, page, paper):
    page.goto((site / "handout.html").as_uri())
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
