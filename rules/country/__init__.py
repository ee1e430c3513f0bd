"""Crossing the country hex by hex, for a party that has been given a hex."""
