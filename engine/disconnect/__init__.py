"""The rules of Disconnect."""
