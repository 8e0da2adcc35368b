"""A manuscript read against its library: what is cited, what is wrong with it, and the edits that mend it."""
