"""A file's bytes to a site, a table or a hex key."""
