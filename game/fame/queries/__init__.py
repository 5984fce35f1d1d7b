"""Reading entries and boards."""
