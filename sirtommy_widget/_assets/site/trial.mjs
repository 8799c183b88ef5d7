// Runs trial.py in Pyodide, with the wheels that plan.json in the current folder names.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const plan = JSON.parse(readFileSync("plan.json", "utf8"));
const { loadPyodide } = await import(pathToFileURL(join(plan.pyodide, "pyodide.mjs")));
const pyodide = await loadPyodide();
const unpack = (path) =>
  pyodide.unpackArchive(new Uint8Array(readFileSync(path)), "zip", {
    extractDir: pyodide.runPython("__import__('site').getsitepackages()[0]"),
  });
pyodide.mountNodeFS("/trial", process.cwd());
pyodide.globals.set("unpack", unpack);
try {
  pyodide.runPython(readFileSync(new URL("trial.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
process.exit(0);
