"""Faithful text from records, and sentence compression."""
