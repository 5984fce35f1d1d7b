"""Every write, named by verb."""
