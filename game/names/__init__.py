"""What a name may be, and when two names are the same."""
