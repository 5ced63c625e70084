"""Puts a running server under a bounded load and measures what comes back."""
