import gc
import os


def main() -> None:
    # Starting makes many objects and no garbage. The kiosk lowers this again once it is up.
    gc.set_threshold(200_000)
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"  # we use none, and the search reads every installed package
    from kiosk.cli import main as command_line

    command_line.main()


if __name__ == "__main__":
    main()
