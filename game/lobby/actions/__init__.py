"""What changes seeks, blocks and what pairing remembers."""
