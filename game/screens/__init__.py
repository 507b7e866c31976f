"""The screens: the menu and all that it leads to."""
