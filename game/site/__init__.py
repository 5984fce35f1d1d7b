"""What belongs to the whole site: the API's root, health, error pages and the clean-up."""
