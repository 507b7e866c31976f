"""The felt on screen: hands, drop targets and animation. It knows no rules."""
