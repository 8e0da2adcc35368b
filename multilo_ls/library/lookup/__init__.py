"""What the scholarly services and the web know of a reference: its record, its text, and whether it still stands."""
