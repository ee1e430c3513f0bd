"""Walking a site, and the GM's edits and placing."""
