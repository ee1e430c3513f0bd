"""The GM's own moves, and their prep."""
