"""One long PDF, put together from the short ones that Typst makes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import cast

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, IndirectObject, NameObject, StreamObject

from engine.store.files import replacing

POINTS = 72 / 25.4  # in a millimetre
Stamp = IndirectObject  # a drawing that the book holds once, however many pages show it


@dataclass(frozen=True)
class Stamped:
    """A stamp on a page. Its top left corner is `x` and `y` millimetres from the page's, once it is turned."""

    stamp: Stamp
    x: float
    y: float
    turned: bool  # a quarter turn anticlockwise


class Book:
    """Collects pages, and the stamps that lie under them."""

    def __init__(self) -> None:
        self._writer = PdfWriter()

    def __len__(self) -> int:
        return len(self._writer.pages)

    def add_stamps(self, pdf: bytes) -> list[Stamp]:
        """Make a stamp of each page of `pdf`."""
        with self._reading(pdf) as reader:
            return [self._stamp_of(page) for page in reader.pages]

    def add_pages(self, pdf: bytes, under: Sequence[Sequence[Stamped]] = ()) -> None:
        """Append the pages of `pdf`. `under` lists the stamps of each."""
        with self._reading(pdf) as reader:
            pages = [self._writer.add_page(page) for page in reader.pages]
        for page, stamps in zip(pages, under, strict=False):
            self._lay_under(page, stamps)

    def save(self, out: Path) -> None:
        with replacing(out) as draft:
            self._writer.write(draft)

    @contextmanager
    def _reading(self, pdf: bytes) -> Iterator[PdfReader]:
        reader = PdfReader(BytesIO(pdf))
        self._writer.pdf_header = reader.pdf_header
        yield reader
        self._writer.reset_translation(reader)  # or the writer would keep every part in memory

    def _stamp_of(self, page: PageObject) -> Stamp:
        """A page's content becomes a PDF form when it is given the page's size and resources."""
        form = cast(StreamObject, page["/Contents"])
        form[NameObject("/Subtype")] = NameObject("/Form")
        form[NameObject("/BBox")] = ArrayObject(page.mediabox)
        form[NameObject("/Resources")] = page.raw_get("/Resources")
        return cast(Stamp, form.clone(self._writer).indirect_reference)

    def _lay_under(self, page: PageObject, stamps: Sequence[Stamped]) -> None:
        resources = DictionaryObject(cast(DictionaryObject, page["/Resources"]))
        forms = DictionaryObject(resources.get("/XObject", DictionaryObject()).get_object())
        steps = []
        for each in stamps:
            name = NameObject(f"/Stamp{each.stamp.idnum}")
            forms[name] = each.stamp
            _, _, width, height = cast(ArrayObject, cast(StreamObject, each.stamp.get_object())["/BBox"])
            left, top = each.x * POINTS, page.mediabox.height - each.y * POINTS
            if each.turned:
                steps.append(f"q 0 1 -1 0 {left + height:.3f} {top - width:.3f} cm {name} Do Q\n")
            else:
                steps.append(f"q 1 0 0 1 {left:.3f} {top - height:.3f} cm {name} Do Q\n")
        first = StreamObject()
        first.set_data("".join(steps).encode())
        resources[NameObject("/XObject")] = forms
        page[NameObject("/Resources")] = resources
        page[NameObject("/Contents")] = ArrayObject([self._writer._add_object(first), page.raw_get("/Contents")])
