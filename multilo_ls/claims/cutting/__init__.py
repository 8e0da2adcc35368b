"""From a paragraph to the words that each citation covers. Pure, and quick enough for a keystroke."""
