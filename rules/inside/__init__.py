"""Being in a site: its rooms, what the party remembers and numbers, its heading, and its bearings."""
