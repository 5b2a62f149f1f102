"""One long PDF, put together from the short ones that Typst makes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import cast

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, IndirectObject, NameObject, StreamObject

from kiosk.core.saving import saving

POINTS = 72 / 25.4  # in a millimetre
Form = IndirectObject  # PDF's name for a drawing that is held once, however many pages show it


@dataclass(frozen=True)
class PlacedForm:
    """A form on a page. Its top left corner is `x` and `y` millimetres from the page's, once it is turned."""

    form: Form
    x: float
    y: float
    turned: bool  # a quarter turn anticlockwise


class JoinedPdf:
    """A joined PDF collects pages, and the forms that lie under them."""

    def __init__(self) -> None:
        self._writer = PdfWriter()

    def __len__(self) -> int:
        return len(self._writer.pages)

    def add_forms(self, pdf: bytes) -> list[Form]:
        """Make a form of each page of `pdf`."""
        with self._reading(pdf) as reader:
            return [self._form_of(page) for page in reader.pages]

    def add_pages(self, pdf: bytes, under: Sequence[Sequence[PlacedForm]] = ()) -> None:
        """Append the pages of `pdf`. `under` lists the forms of each."""
        with self._reading(pdf) as reader:
            pages = [self._writer.add_page(page) for page in reader.pages]
        for page, forms in zip(pages, under, strict=False):
            self._lay_under(page, forms)

    def write(self, path: Path) -> None:
        _ask_for_actual_size(self._writer)
        self._writer.write(path)

    @contextmanager
    def _reading(self, pdf: bytes) -> Iterator[PdfReader]:
        reader = PdfReader(BytesIO(pdf))
        self._writer.pdf_header = reader.pdf_header
        yield reader
        self._writer.reset_translation(reader)  # or the writer would keep every part in memory

    def _form_of(self, page: PageObject) -> Form:
        """A page's content becomes a PDF form when it is given the page's size and resources."""
        form = cast(StreamObject, page["/Contents"])
        form[NameObject("/Subtype")] = NameObject("/Form")
        form[NameObject("/BBox")] = ArrayObject(page.mediabox)
        form[NameObject("/Resources")] = page.raw_get("/Resources")
        return cast(Form, form.clone(self._writer).indirect_reference)

    def _lay_under(self, page: PageObject, forms: Sequence[PlacedForm]) -> None:
        resources = DictionaryObject(cast(DictionaryObject, page["/Resources"]))
        named = DictionaryObject(resources.get("/XObject", DictionaryObject()).get_object())
        steps = []
        for each in forms:
            name = NameObject(f"/Form{each.form.idnum}")
            named[name] = each.form
            _, _, width, height = cast(ArrayObject, cast(StreamObject, each.form.get_object())["/BBox"])
            left, top = each.x * POINTS, page.mediabox.height - each.y * POINTS
            if each.turned:
                steps.append(f"q 0 1 -1 0 {left + height:.3f} {top - width:.3f} cm {name} Do Q\n")
            else:
                steps.append(f"q 1 0 0 1 {left:.3f} {top - height:.3f} cm {name} Do Q\n")
        first = StreamObject()
        first.set_data("".join(steps).encode())
        resources[NameObject("/XObject")] = named
        page[NameObject("/Resources")] = resources
        page[NameObject("/Contents")] = ArrayObject([self._writer._add_object(first), page.raw_get("/Contents")])


def _ask_for_actual_size(writer: PdfWriter) -> None:
    """A viewer that heeds this starts its print dialog at 100%. Others fit the page, which shrinks every card."""
    preferences = writer.viewer_preferences
    if preferences is None:
        preferences = writer.create_viewer_preferences()
    preferences[NameObject("/PrintScaling")] = NameObject("/None")


def at_actual_size(pdf: bytes) -> bytes:
    writer, saved = PdfWriter(clone_from=BytesIO(pdf)), BytesIO()
    writer.pdf_header = pdf[:8]
    _ask_for_actual_size(writer)
    writer.write(saved)
    return saved.getvalue()


@contextmanager
def joined_pdf(out: Path) -> Iterator[JoinedPdf]:
    """Yields a PDF to fill, and saves it as `out`. A file that cannot be saved is refused before any page is made."""
    with saving(out) as draft:
        yield (document := JoinedPdf())
        document.write(draft)
