"""One module an activity: each yields its sheets."""
