"""Makes what the on-device judge adds to the hub's weights. See docs/claim-check.md."""
