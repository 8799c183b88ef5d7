// Runs tests/bare_python.py under real Pyodide. Usage: node pyodide.mjs PACKAGES CHECKOUT
import { loadPyodide } from "pyodide";

const [packages, checkout] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/packages", packages);
pyodide.mountNodeFS("/checkout", checkout);
pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path[:0] = ["/packages", "/checkout"]
from tests.bare_python import *
use_the_model()
use_the_rest()
assert st.simulate(closest, 100, jobs=2).games == 100
from sirtommy_widget._core.files import decode
assert decode("Анна".encode("cp1251")).text == "Анна"
print("works under Pyodide, Python", sys.version.split()[0])
`);
