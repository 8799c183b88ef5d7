"""Uses an installed copy that has none of the extras."""

import sirtommy_widget as st

assert "site-packages" in st.__file__
table = st.SirTommy(deal=7)
table.game.draw()
assert table.get_state()["_state"]["card"] == "5C"
assert "<svg" in table._repr_mimebundle_()[0]["image/svg+xml"]
