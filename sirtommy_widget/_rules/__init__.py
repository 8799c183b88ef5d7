"""Cards, deals, moves and the rules: pure functions over immutable values."""
