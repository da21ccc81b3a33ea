"""What people are shown: events in words, the status, what a player may know, and tables of odds."""
