"""“Learn in two minutes”: a first round on the real table."""
