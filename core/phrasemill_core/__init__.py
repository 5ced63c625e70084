"""What every other package shares: records, tokens, errors, model folders and messages."""
