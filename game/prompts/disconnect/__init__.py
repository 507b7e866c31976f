"""Disconnect at the table: one module for each prompt, and one for each thing on the felt."""
