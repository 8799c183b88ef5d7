"""Builds a static site, with plain pages and JupyterLite, that asks no other host."""
