"""Reporting and ruling."""
