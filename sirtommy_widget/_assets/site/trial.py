"""Run in Pyodide by the build: tries what the pages and the notebooks will do.

It leaves in /trial the wheels that each page needs, and the modules that they load, compiled.
"""

import json
import py_compile
import site
import sys
import zipfile
from pathlib import Path

TRIAL, PACKAGES = Path("/trial"), Path(site.getsitepackages()[0])
plan = json.loads((TRIAL / "plan.json").read_text())
unpack = globals()["unpack"]
installed = [plan["ours"], "traitlets"]
for path in (plan["own"], *(plan["wheels"][name] for name in installed)):
    unpack(path)


def install(module):
    for name in plan["imports"].get(module, []):
        unpack(plan["wheels"][name])
        installed.append(name)
    return module in plan["imports"]


def ask(method, **params):
    request = {"method": method, "params": params, "language": "en"}
    answer = json.loads(worker.answer(json.dumps(request)))
    if "result" not in answer:
        raise RuntimeError(*answer.values())
    return answer["result"]


def compile_what_is_loaded():
    """Into a folder for each wheel, under the names that they will have in it."""
    for module in list(sys.modules.values()):
        file = getattr(module, "__file__", None) or ""
        archive, in_stdlib, inner = file.partition(".zip/")
        if not file.endswith(".py") or not (in_stdlib or file.startswith(str(PACKAGES))):
            continue
        if in_stdlib:
            source, place = Path("/tmp/source.py"), f"python_stdlib/{inner}c"
            with zipfile.ZipFile(f"{archive}.zip") as stdlib:
                source.write_bytes(stdlib.read(inner))
        else:
            source, inner = file, Path(module.__cached__).relative_to(PACKAGES)
            place = f"{inner.parts[0]}/{inner}"
        target = TRIAL / "compiled" / place
        unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(source, target, file, doraise=True, invalidation_mode=unchecked)


from sirtommy_widget._hosts.pages.worker import Worker, import_on_demand  # noqa: E402

import_on_demand(install)
worker, needs = Worker(lambda kind, data: None), []
for task in plan["tasks"]:
    ask("open", task=task, language="en")
    needs.append(list(installed))
compile_what_is_loaded()
(TRIAL / "needs.json").write_text(json.dumps(needs))

import sirtommy_widget as st  # noqa: E402

ask("warm_up")
form = {"kind": "deals", "title": "A", "count": 1, "difficulty": "easy"}
ask("set_work", form=form | dict.fromkeys(("undo", "hints", "odds"), True), home="/")
line = st.hand_in("Ann", st.Game(1).finish(st.strategies.closest))
ask("open_book", file=None)
actions = [
    {"type": "roster", "text": "", "files": [["names.txt", "QW5u"]]},
    {"type": "collect", "text": line, "files": []},
    {"type": "download", "what": "workbook"},
]
numbered = [action | {"seq": seq, "epoch": 0} for seq, action in enumerate(actions, 1)]
ask("receive", batch={"client": "trial", "actions": numbered})
ask("save_book")
st.SirTommy()
st.worksheet(lesson=1)
