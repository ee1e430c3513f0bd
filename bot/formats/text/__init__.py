"""Bytes to clean lines, and the words inside markup."""
