"""Examples in, checkpoint out."""
