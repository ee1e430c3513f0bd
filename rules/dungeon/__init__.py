"""Finding the way through a site."""
