"""`guess375 judge`: run an attempt under limits, give a verdict, and find its cause."""
