"""A project's libraries, and how works get into them: imported, fetched, found and verified."""
