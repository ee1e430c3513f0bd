"""Filling the views from a game."""
