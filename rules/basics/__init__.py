"""What all the rules are made of. Nothing here knows of a party."""
