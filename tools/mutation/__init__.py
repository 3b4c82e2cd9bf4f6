"""Measure the reports on wrong answers: python3 -m tools.mutation."""
