"""Playing by link: the room, table talk, waiting, rematches, and notices of other tables."""
