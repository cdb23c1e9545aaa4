"""What every page needs of a request, whatever it is about."""
