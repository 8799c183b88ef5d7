"""Reads what a class handed in: sheets, chats and folders. It judges no game."""
