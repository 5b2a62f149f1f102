from pathlib import Path


def written(name: str) -> bool:
    """Lets the registries name modules that are still being written."""
    return (Path(__file__).parent.parent / (name.split(":")[0].replace(".", "/") + ".py")).exists()
