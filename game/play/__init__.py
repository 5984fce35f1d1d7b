"""Starting, changing and finishing a game; its socket and the AI's turn."""
