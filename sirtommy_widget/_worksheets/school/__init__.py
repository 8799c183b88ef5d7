"""The worksheets that come with the package: the school course, and the lessons' exercises."""
