"""What each command and button does, from a visit to a reply."""
