"""Which keyboard layouts the laptop may have, going by the scans so far."""

from collections.abc import Collection, Sequence

from scanner.reader.layouts import COMMON, Layout, common_layouts, layouts


class ShownLayouts:
    """A scan whose code is known rules out every layout that would have typed it otherwise."""

    def __init__(self) -> None:
        self._left: Sequence[Layout] = ()

    @property
    def possible(self) -> Sequence[Layout]:
        return self._left or layouts()

    @property
    def likely(self) -> Sequence[Layout]:
        """The common ones stay likely, since a laptop may be switched to one at any moment."""
        uncommon = not any(layout.name in COMMON for layout in self.possible)
        return (*common_layouts(), *(self.possible if uncommon else ()))

    def narrow_to(self, fitting: Collection[Layout]) -> None:
        """If all of those had been ruled out, the laptop was switched, and the earlier scans no longer count."""
        if fitting := set(fitting):
            self._left = [each for each in self.possible if each in fitting] or list(fitting)
