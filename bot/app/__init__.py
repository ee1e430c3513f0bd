"""All that knows discord.py: the client, its commands, and the way in and out for an interaction."""
