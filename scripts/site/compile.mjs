// Compiles a folder's Python with the Python that will run it. Compiling at each visit would take seconds.

const [pyodideAt, folder] = process.argv.slice(2);
const { loadPyodide } = await import(`file://${pyodideAt}/pyodide.mjs`);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/source", folder);
pyodide.runPython(`
import py_compile
from pathlib import Path

for file in [*Path("/source").rglob("*.py")]:
    name = "/".join(file.parts[3:])
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(file, file.with_suffix(".pyc"), name, doraise=True, invalidation_mode=mode)
    file.unlink()
`);
