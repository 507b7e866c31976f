"""Turning mouse, touch and keyboard input into picking up, dropping and throwing."""
