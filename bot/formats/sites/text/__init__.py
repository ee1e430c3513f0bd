"""Our own text for a site or a map."""
