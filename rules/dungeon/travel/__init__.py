"""Journeys by map, a stage and a roll at a time."""
