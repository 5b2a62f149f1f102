"""What a reader's keys become under each layout of xkeyboard-config. It needs xkb-data and libxkbcommon."""

import ctypes
from ctypes import c_char_p, c_int, c_uint32, c_void_p
from ctypes.util import find_library
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

RULES = Path("/usr/share/X11/xkb/rules")
# A US keyboard's rows: the first key's X11 number, then the characters without and with Shift.
ROWS = [
    (49, "`", "~"),
    (10, "1234567890-=", "!@#$%^&*()_+"),
    (24, "qwertyuiop[]", "QWERTYUIOP{}"),
    (51, "\\", "|"),
    (38, "asdfghjkl;'", 'ASDFGHJKL:"'),
    (52, "zxcvbnm,./", "ZXCVBNM<>?"),
]
PRESSES = {
    character: (first + place, shift)
    for first, *levels in ROWS
    for shift, level in enumerate(levels)
    for place, character in enumerate(level)
}
SHIFT, CAPS_LOCK = 1, 2  # modifier masks
DEAD_KEYS = dict(enumerate("`´^~¯˘˙¨°˝ˇ¸˛", 0xFE50))  # by keysym, with the accent that each types alone


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL("libxkbcommon.so.0")
    for name, result, arguments in [
        ("context_new", c_void_p, [c_int]),
        ("context_set_log_level", None, [c_void_p, c_int]),
        ("context_unref", None, [c_void_p]),
        ("keymap_new_from_names", c_void_p, [c_void_p, c_void_p, c_int]),
        ("keymap_unref", None, [c_void_p]),
        ("state_new", c_void_p, [c_void_p]),
        ("state_unref", None, [c_void_p]),
        ("state_update_mask", c_int, [c_void_p, *[c_uint32] * 6]),
        ("state_key_get_one_sym", c_uint32, [c_void_p, c_uint32]),
        ("state_key_get_utf32", c_uint32, [c_void_p, c_uint32]),
    ]:
        function = getattr(library, f"xkb_{name}")
        function.restype, function.argtypes = result, arguments
    return library


def is_installed() -> bool:
    return RULES.is_dir() and find_library("xkbcommon") is not None


def layout_names() -> list[str]:
    """Return every layout and variant, as in `de` and `de(neo)`."""
    names = []
    for rules in ("evdev.xml", "evdev.extras.xml"):
        for layout in ElementTree.parse(RULES / rules).iterfind("layoutList/layout"):
            name = layout.findtext("configItem/name", "")
            names += [name, *(f"{name}({each.text})" for each in layout.iterfind("variantList/*/configItem/name"))]
    return [name for name in dict.fromkeys(names) if name != "custom"]  # that one is for users to write


def typed_under(name: str) -> tuple[dict[str, str], dict[str, str]]:
    """Return what arrives for each character that a reader sends, if anything, with Caps Lock off and on."""
    xkb = _library()
    layout, _, variant = name.rstrip(")").partition("(")
    context = xkb.xkb_context_new(0)
    xkb.xkb_context_set_log_level(context, 10)  # critical only
    names = (c_char_p * 5)(b"evdev", b"pc105", layout.encode(), variant.encode(), b"")
    keymap = xkb.xkb_keymap_new_from_names(context, names, 0)
    if not keymap:
        raise LookupError(f"libxkbcommon cannot load the layout {name}")
    state = xkb.xkb_state_new(keymap)

    def press(key: int, shift: int, locked: int) -> str:
        xkb.xkb_state_update_mask(state, SHIFT * shift, 0, locked, 0, 0, 0)
        point = xkb.xkb_state_key_get_utf32(state, key)
        return chr(point) if point > ord(" ") else DEAD_KEYS.get(xkb.xkb_state_key_get_one_sym(state, key), "")

    off, on = ({sent: press(*keys, locked) for sent, keys in PRESSES.items()} for locked in (0, CAPS_LOCK))
    xkb.xkb_state_unref(state)
    xkb.xkb_keymap_unref(keymap)
    xkb.xkb_context_unref(context)
    return off, on
