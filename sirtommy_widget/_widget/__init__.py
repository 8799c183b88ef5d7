"""The anywidget classes. Each only wires a connection in `_link` to Jupyter."""
