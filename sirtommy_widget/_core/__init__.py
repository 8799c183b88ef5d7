"""What every package needs: words and errors, the rules, display, and the game itself."""
