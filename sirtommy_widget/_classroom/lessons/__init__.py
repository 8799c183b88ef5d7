"""Makes the lessons' notebooks from their sources in `_assets/lessons`."""
