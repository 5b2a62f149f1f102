"""Ten seconds of each kind of noise, from each kind of reader."""

from harness.drill import Checks
from harness.noise import NOISES, drill
from harness.rig import rig

SECONDS = 10.0


def main(seconds: float = SECONDS) -> None:
    check = Checks()
    with rig() as bench:
        bench.stock(1_000, copies=10)
        for reader in ("Serial", "Wedge"):
            for name in NOISES:
                drill(bench, reader, name, seconds, check)
    check.finish()


if __name__ == "__main__":
    main()
