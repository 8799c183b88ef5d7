"""The teacher's side: lessons, reading and marking a class's work, tournaments and the site."""
