"""Text, pictures, HTML and plots, made from plain data."""
