"""The free table's prompts, one module for each kind of piece."""
