"""Sign-up, login and profiles; the data download, merging and deletion."""
