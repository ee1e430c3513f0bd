"""The maps that characters hold."""
