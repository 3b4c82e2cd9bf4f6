"""What `make test` runs: the cases through main.py, and then the type check."""
