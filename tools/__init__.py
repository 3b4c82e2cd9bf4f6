"""The programs behind the Makefile's targets. They are not part of the installed package."""
