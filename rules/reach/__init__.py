"""Push-your-luck travel by cards."""
