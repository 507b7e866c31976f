"""`prophets pack`: folders from which the game starts by double-click, on machines that have no Python."""
