"""The Windows bundle under Wine."""
