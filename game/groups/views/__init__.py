"""The pages of lasting classes."""
