"""Topics, news between processes, the database threads and the service clock."""
