"""What training and serving a generator share: words, record types, alignment, templates."""
