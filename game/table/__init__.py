"""What a seat or a watcher sees, and the table's own pages."""
