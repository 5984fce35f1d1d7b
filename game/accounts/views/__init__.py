"""The account and profile pages."""
