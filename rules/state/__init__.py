"""What is stored of a game, secrets and all."""
