"""Find out why an attempt failed. Nothing here changes a verdict."""
