"""Who is asking, guests, and the names under which players are shown."""
