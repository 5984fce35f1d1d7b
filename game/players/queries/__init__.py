"""Reading players."""
