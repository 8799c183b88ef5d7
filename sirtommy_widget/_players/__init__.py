"""The champion, the solver and the coach."""
