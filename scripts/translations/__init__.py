"""Keeps the catalogues in frontend/locale in step with the source. See docs/languages.md."""
