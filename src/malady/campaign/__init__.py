"""A campaign as it is kept and as it is seen: the file, its history, and the views for the GM and players."""
