"""Keeps the catalogues in step with the source. See docs/contributors/languages.md."""
