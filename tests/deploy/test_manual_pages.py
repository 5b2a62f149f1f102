"""The stick's manual, in a browser with no network."""

from urllib.parse import unquote, urldefrag

from deploy.manual import write_manual
from harness.browser import television
from tests.support.shell import ROOT
from tests.support.system import program

CONTENTS = """() => ({
    links: [...document.links].map(link => decodeURI(link.href)).filter(address => address.startsWith("file:")),
    anchors: [...document.querySelectorAll("[id]")].map(heading => heading.id),
    broken: [...document.images].filter(picture => !picture.naturalWidth).map(picture => picture.src),
    pictures: document.images.length,
    tables: document.querySelectorAll("table").length,
    styled: getComputedStyle(document.querySelector("nav")).position == "fixed",
})"""


def test_every_page_is_reached_from_the_first_and_its_pictures_and_links_work(tmp_path):
    write_manual(ROOT, folder := tmp_path / "Zoë's stick")
    pages, files = {}, {unquote(path.as_uri()) for path in folder.rglob("*")}
    with television(program("chromium")) as browser:
        for path in folder.rglob("*.html"):
            browser.goto(path.as_uri())
            pages[unquote(browser.url)] = browser.evaluate(CONTENTS)
    [front] = [page for address, page in pages.items() if address.endswith("stick/index.html")]
    assert len(pages) == len(list((ROOT / "docs").rglob("*.md"))) + 2 and set(pages) <= set(front["links"])
    assert all(sum(page[kind] for page in pages.values()) for kind in ("pictures", "tables"))
    for page in pages.values():
        assert page["styled"] and not page["broken"]
        for address, anchor in map(urldefrag, page["links"]):
            assert address in files and not address.endswith(".md")
            assert not anchor or anchor in pages[address]["anchors"], address
