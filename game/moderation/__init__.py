"""Reports, rulings and the staff site."""
