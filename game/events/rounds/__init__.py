"""A tournament's rounds as values. Only `reading` touches the database."""
