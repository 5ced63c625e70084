"""Messages generated from proto/ by scripts/generate_messages.py."""
