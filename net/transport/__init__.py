"""Ways to carry bytes. It imports nothing, so that local play loads no sockets."""
