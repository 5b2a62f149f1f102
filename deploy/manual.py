"""Turns the manual's Markdown into pages that a browser opens from a folder, with no network."""

import html
import posixpath
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

from deploy.manifest import FRONT_PAGE

CONTENTS = "docs/README.md"
STYLE = "manual.css"
SECTIONS = {"docs": "Manual", "docs/organiser": "Organiser", "docs/lead": "Lead", "docs/games": "Games"}
OTHER_SECTION = "Engineers"
LINK = re.compile(r'(<(?:a|img)\b[^<>]*?\b(?:href|src)=")(?![a-z]+:)([^"#]+)')
PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} - Cardbooth manual</title>
<link rel="stylesheet" href="{style}">
<main>
{body}</main>
<nav aria-label="Contents">
{contents}
</nav>
</html>
"""


def write_manual(project: Path, folder: Path) -> None:
    """Write a page for the README, the changelog and each page of docs, and copy the files that they link to."""
    markdown = MarkdownIt("commonmark").enable("table").use(anchors_plugin, max_level=6)
    docs = sorted(path.relative_to(project).as_posix() for path in (project / "docs").rglob("*.md"))
    names = dict.fromkeys([CONTENTS, *docs, "README.md", "CHANGELOG.md"])
    bodies = {name: markdown.render((project / name).read_text(encoding="utf-8")) for name in names}
    titles = {name: _title(name, body) for name, body in bodies.items()}
    for name, body in bodies.items():
        for _, link in LINK.findall(body):
            target = _target(name, link)
            if target not in bodies and not target.startswith(("../", "/")) and (project / target).is_file():
                shutil.copyfile(project / target, _with_parents(folder / _path_in_manual(target)))
        page = PAGE.format(
            title=titles[name],
            style=_href(name, f"docs/{STYLE}"),
            body=_relinked(name, body),
            contents=_contents(name, titles),
        )
        _with_parents(folder / _path_in_manual(name)).write_text(page, encoding="utf-8")
    shutil.copyfile(Path(__file__).with_name(STYLE), folder / STYLE)


def _title(name: str, body: str) -> str:
    heading = re.search(r"<h1\b[^>]*>(.*?)</h1>", body)
    return re.sub(r"<[^>]*>", "", heading[1]) if heading else html.escape(name)


def _relinked(name: str, body: str) -> str:
    return LINK.sub(lambda link: link[1] + _href(name, _target(name, link[2])), body)


def _contents(current: str, titles: dict[str, str]) -> str:
    """List every page, under the section for its folder."""
    sections: dict[str, list[str]] = {heading: [] for heading in (*SECTIONS.values(), OTHER_SECTION)}
    for name, title in titles.items():
        mark = ' aria-current="page"' if name == current else ""
        heading = SECTIONS.get(posixpath.dirname(name), OTHER_SECTION)
        sections[heading].append(f'<a href="{_href(current, name)}"{mark}>{title}</a>')
    return "\n".join(f"<h2>{heading}</h2>\n" + "\n".join(links) for heading, links in sections.items() if links)


def _target(page: str, link: str) -> str:
    """Return the path in the project that a link on `page` leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(html.unescape(link))))


def _href(page: str, target: str) -> str:
    return html.escape(posixpath.relpath(f"/{_path_in_manual(target)}", f"/{posixpath.dirname(_path_in_manual(page))}"))


def _path_in_manual(name: str) -> str:
    path = name.removeprefix("docs/") if name.startswith("docs/") else f"project/{name}"
    return FRONT_PAGE if name == CONTENTS else re.sub(r"\.md$", ".html", path)


def _with_parents(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
