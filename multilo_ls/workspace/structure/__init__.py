"""Which files make up the project, its documents and their bibliographies."""
