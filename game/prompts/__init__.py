"""What players are asked and offered, as plain data that loads no pygame."""
