"""A live class: a server for the students' phones, and the file that keeps their work."""
