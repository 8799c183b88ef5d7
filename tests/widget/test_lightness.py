import subprocess
import sys

SCRIPT = """
import sys
import sirtommy_widget as st
from sirtommy_widget._views.table.connection import TableConnection
from sirtommy_widget._views.table.settings import Settings

shown = []
link = TableConnection(st.Game(7), Settings(), publish=shown.append)
link.open()
def send(seq, **action):
    link.receive({"client": "a", "actions": [{"seq": seq, "epoch": shown[-1]["epoch"], **action}]})
send(1, type="move", move="draw")
send(2, type="move", move="place 0")
assert shown[-1]["piles"][0] == ["5C"]
assert not {"anywidget", "IPython", "numpy"} & sys.modules.keys()
send(3, type="hint")
assert shown[-1]["coach"]["hint"] and "numpy" in sys.modules
"""


def test_a_table_plays_without_jupyter_and_loads_numpy_only_for_advice():
    subprocess.run([sys.executable, "-c", SCRIPT], check=True)
