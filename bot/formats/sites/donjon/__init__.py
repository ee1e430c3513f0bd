"""donjon's dungeon JSON."""
