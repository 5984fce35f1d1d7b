"""Classes and arenas: many players, one code, and pairing that never stops."""
