"""What every package needs: words, errors, files and statistics."""
