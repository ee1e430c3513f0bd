"""What a host does with the bot: configure it, run it, watch it and keep its data safe."""


class Trouble(Exception):
    """A command cannot go on. The message tells the host what to do, and holds no token or password."""
