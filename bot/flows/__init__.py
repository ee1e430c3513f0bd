"""What each command and button does: one module for each subject, with its buttons declared beside their handlers."""
