"""This process's sockets by game, and its link to other processes."""
