"""The authority of a table: it admits devices, checks commands and broadcasts moves."""
