"""What `phrasemill evaluate` measures."""
