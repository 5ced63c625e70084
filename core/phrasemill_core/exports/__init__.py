"""Shop exports as they come: what their headers mean, and which rows make one product."""
