"""The teacher's side: rooms, the site, lessons, reading and marking work, and tournaments."""
