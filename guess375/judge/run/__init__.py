"""Run an attempt under limits. Nothing here imports `why`."""
