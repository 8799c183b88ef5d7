import subprocess
import sys

import pytest

from tests.support import ROOT

SCRIPT = """
import _thread, os, subprocess, sys, threading, pytest

def unavailable(*_, **__):
    raise RuntimeError("not in a browser")

sys.modules.update(numba=None, pysat=None, pandas=None, _multiprocessing=None)
threading.Thread.start = _thread.start_new_thread = unavailable
os.fork = subprocess.Popen.__init__ = unavailable

from tests.bare_python import *
use_the_model()
use_the_rest()
with pytest.raises(ImportError, match="pip install numba"):
    st.simulate(closest, compiled=True)
with pytest.raises(ImportError, match="pip install pandas"):
    st.simulate(closest, 1).to_frame()
assert "python-sat" in repr(st.solve(st.Game(1), 0))
"""


@pytest.mark.long
def test_everything_works_without_extras_threads_or_processes():
    subprocess.run([sys.executable, "-c", SCRIPT], cwd=ROOT, check=True)
