"""Finding the way by box-and-line maps."""
