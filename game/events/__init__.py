"""A club's evening: entering, pairing each stage, results and standings."""
