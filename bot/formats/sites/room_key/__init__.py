"""A room key. Rooms come from its structure, links from its lists of exits, and nothing from its prose."""
