"""Tasks that a teacher sets, and the view of who understood."""
