"""Animals and plants. Each is centred on, or rooted at, the origin; side views face right."""
