"""The coach on a stored match: reviews, the report, Try again, and progress over time."""
