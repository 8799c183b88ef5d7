"""Builds a static JupyterLite site that asks no other host."""
