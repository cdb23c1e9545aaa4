"""Playing strangers: the list of tables, waiting at one, and muting, blocking and reporting."""
