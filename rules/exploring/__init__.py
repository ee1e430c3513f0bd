"""Exploring a site by taps, room by room."""
