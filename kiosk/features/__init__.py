"""One folder a feature. `kiosk/app/registry.py` lists them."""
