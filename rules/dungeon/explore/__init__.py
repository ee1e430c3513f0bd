"""Exploring by taps, room by room."""
