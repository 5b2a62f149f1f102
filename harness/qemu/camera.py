"""A V4L2 camera that films a printed sheet. The kernel's `vivid` driver loops its output back to its input."""

from pathlib import Path

import pypdfium2
from PIL import Image

from harness.qemu.machine import VirtualLaptop

WIDTH, HEIGHT = 1280, 720
TIMINGS = "--set-dv-bt-timings index=3"  # 720p at 24 frames a second, the least work
TABLE = (90, 60, 40)
VIVID = (
    "n_devs=1 node_types=0x101 num_inputs=1 input_types=3 num_outputs=1 output_types=1 ccs_cap_mode=0 ccs_out_mode=0"
)


def film_first_page(laptop: VirtualLaptop, pdf: Path) -> None:
    with pypdfium2.PdfDocument(pdf) as document:
        sheet = document[0].render(scale=3).to_pil().rotate(90, expand=True)
    sheet.thumbnail((WIDTH, HEIGHT))
    frame = Image.new("RGB", (WIDTH, HEIGHT), TABLE)
    frame.paste(sheet, ((WIDTH - sheet.width) // 2, 0))
    (laptop.folder / "host" / "frame").write_bytes(frame.tobytes("raw", "BGR"))
    laptop.shell(f"""
        cp /host/frame /tmp/frame
        sudo modprobe vivid {VIVID}
        sudo udevadm settle
        v4l2-ctl -d0 {TIMINGS} --set-ctrl loop_video=1,osd_text_mode=2
        v4l2-ctl -d1 {TIMINGS}
        v4l2-ctl -d0 --set-fmt-video pixelformat=BGR3
        v4l2-ctl -d1 --set-fmt-video-out pixelformat=BGR3
        v4l2-ctl -d1 --stream-out-mmap --stream-from=/tmp/frame --stream-loop >/dev/null 2>&1 &
    """)


def stop_filming(laptop: VirtualLaptop) -> None:
    laptop.shell("kill $(pidof v4l2-ctl)")
