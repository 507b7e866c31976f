"""Facts, proposals, and the votes that decide them."""
