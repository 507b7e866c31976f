"""The sandbox at the table."""
