"""Drawing the felt, its pieces and the overlays above them."""
