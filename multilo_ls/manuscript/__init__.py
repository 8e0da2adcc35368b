"""One reader per manuscript format. A reader does no I/O and never raises on bad input."""
