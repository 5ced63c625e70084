"""The searches that answer requests from a bundle, without torch."""
