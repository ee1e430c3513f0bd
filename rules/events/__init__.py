"""What happened, as data: one module for the table and one for the GM."""
