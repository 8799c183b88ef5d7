"""What passes between the site's pages and their Python."""
