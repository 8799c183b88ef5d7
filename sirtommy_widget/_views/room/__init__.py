"""What a room sends to its teacher's views and to its students' pages."""
