"""What a class can be set to do, and what the projector shows of each."""
