"""What training and serving the compressor share: words, their ids, and what must be kept."""
