"""Sites: our own text, and those of other tools."""
