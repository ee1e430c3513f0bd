"""The database: its tables, its transactions, and a party as rows."""
