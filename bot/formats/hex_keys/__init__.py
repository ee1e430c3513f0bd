"""Hex keys."""
