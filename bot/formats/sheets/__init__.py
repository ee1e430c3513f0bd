"""Rows and columns, from CSV, workbooks and Markdown."""
