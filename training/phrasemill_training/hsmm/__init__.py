"""Trains a generator: aligns the examples, fits the HSMM and extracts its templates."""
