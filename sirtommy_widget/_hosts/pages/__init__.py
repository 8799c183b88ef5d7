"""The Python that runs in a browser, behind the plain pages of a site."""
