"""A site's rooms: walking them, what a party remembers of them, and the GM's edits."""
