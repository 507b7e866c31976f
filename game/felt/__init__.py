"""The felt on screen: input, animation and drawing of chips and dice. It knows no game's rules."""
