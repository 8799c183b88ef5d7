"""The places where work is shown: a notebook, a room and the site."""
