"""The text of a PDF, web page, Word file or note. All of it runs in the worker."""
