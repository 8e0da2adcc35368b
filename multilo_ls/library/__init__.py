"""References, the texts of their sources, and the index over them."""
