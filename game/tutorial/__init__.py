"""The guided turns of Dark Prophets, which the menu's Learn and the kiosk both run."""
