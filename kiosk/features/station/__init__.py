"""The desk's name, and who is on shift. Every entry is signed with both."""

from kiosk.core.feature import Destination, Feature

FEATURE = Feature(
    __name__, Destination("Name this desk", "And say who is on shift", f"{__name__}.ui.dialog:NameDialog")
)
