"""The floor: a discord.py bot that answers `/reach draw` with one fixed line, and does nothing else."""

import os

import discord
from discord import app_commands


def main() -> None:
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    reach = app_commands.Group(name="reach", description="Travel")

    @reach.command()
    async def draw(interaction: discord.Interaction, modifier: int | None = None) -> None:  # noqa: ARG001
        await interaction.response.send_message("Three of hearts, or five of spades?")

    app_commands.CommandTree(client).add_command(reach)
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
