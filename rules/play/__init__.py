"""What both procedures share: time, rest, encounters, who acts, and what waits for the GM."""
