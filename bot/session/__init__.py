"""One interaction's transactions, and who is allowed them."""
