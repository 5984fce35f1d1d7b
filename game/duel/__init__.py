"""`sixdots duel`: plays bots that are Python files against each other, with no server."""
