"""Builds the site. Everything but its front page and service worker goes in a folder named for its contents."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

from malady.web.gm import SLOW_PANELS
from malady.web.render import render

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
PYODIDE = "pyodide@314.0.8"
NPM = (PYODIDE, "spdx-license-list@6.12.0")
NOT_IN_A_BROWSER = {"anyio", "click", "ifaddr", "python-multipart", "rich", "segno", "starlette", "uvicorn"}
"""Only the server and the command line use these."""
COMPILED_FOR_SPEED = ("markupsafe", "pyyaml")
"""They have no wheels for Pyodide, but work as plain Python."""
FIRST_PARTS = ("malady", "jinja2", "markupsafe", "msgspec")
"""The first screen needs these. The rest are fetched when they are imported."""
UNUSED = ("*.dist-info", "tests", "include", "*.a", "*.c", "*.pyi", "*.pxd", "*.pyx", "__pycache__", "*-linux-gnu.so")
PYODIDE_LICENCES = {
    "MPL-2.0": "Pyodide, unchanged, whose source is at https://github.com/pyodide/pyodide",
    "Python-2.0.1": "Python, within Pyodide. What it includes is listed at https://docs.python.org/3/license.html",
    "NCSA": "Emscripten's runtime, within Pyodide. Copyright the Emscripten authors, https://emscripten.org",
}


def run(*command: str | Path) -> None:
    if subprocess.run(command, check=False).returncode:
        sys.exit(f"The site was not built, because {Path(command[0]).name} failed as shown above.")


def fetch_wheels(folder: Path, pyodide: Path) -> list[Path]:
    """The newest that pyproject.toml allows and that run in this Pyodide."""
    info = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = {re.split("[<>=]", each)[0]: each for each in project["dependencies"]}
    pip = (sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--only-binary=:all:")
    pip += ("--python-version", info["python"], "--dest", str(folder))
    run(*pip, "--platform", "manylinux2014_x86_64", *(wanted.get(name, name) for name in COMPILED_FOR_SPEED))
    for wheel in [*folder.iterdir()]:
        wheel.rename(folder / "-".join([*wheel.name.split("-")[:2], "py3-none-any.whl"]))
    needed = (requirement for name, requirement in wanted.items() if name not in NOT_IN_A_BROWSER)
    run(*pip, "--platform", f"pyemscripten_{info['abi_version']}_wasm32", "--find-links", folder, *needed)
    return sorted(folder.iterdir())


def licences(unpacked: Path, spdx: Path) -> str:
    vendored = sorted((ROOT / "src/malady/web/static/vendor").glob("*.LICENSE.txt"))
    texts = {file.name: file.read_text(encoding="utf-8") for file in (ROOT / "LICENSE", ROOT / "NOTICE", *vendored)}
    for name, of in PYODIDE_LICENCES.items():
        texts[of] = json.loads((spdx / "licenses" / f"{name}.json").read_bytes())["licenseText"]
    for info in sorted(unpacked.glob("*/*.dist-info")):
        files = [each for each in info.rglob("*") if each.is_file() and "licen" in str(each.relative_to(info)).lower()]
        # A wheel with no file for its licence names it in its metadata.
        for file in sorted(files) or [info / "METADATA"]:
            texts[f"{info.stem}: {file.relative_to(info)}"] = file.read_text(encoding="utf-8", errors="replace")
    return "".join(f"{'=' * 80}\n{title}\n\n{text.strip()}\n\n" for title, text in texts.items())


def pack(folder: Path, archive: Path) -> None:
    """With no dates, so that the same files make the same release."""
    with zipfile.ZipFile(archive, "w") as packed:
        for file in sorted(each for each in folder.rglob("*") if each.is_file()):
            member = zipfile.ZipInfo(file.relative_to(folder).as_posix())
            packed.writestr(member, file.read_bytes(), zipfile.ZIP_DEFLATED)


def build_release(release: Path, scratch: Path) -> None:
    print("Fetching Pyodide and the libraries.", file=sys.stderr)
    run("npm", "install", "--prefix", scratch, "--loglevel=error", "--no-audit", "--no-fund", "--ignore-scripts", *NPM)
    pyodide, unpacked, parts = scratch / "node_modules" / "pyodide", scratch / "unpacked", scratch / "parts"
    for wheel in fetch_wheels(scratch / "wheels", pyodide):
        shutil.unpack_archive(wheel, unpacked / wheel.name.split("-")[0].lower(), "zip")
    shutil.copytree(unpacked, parts, ignore=shutil.ignore_patterns(*UNUSED))
    unused = shutil.ignore_patterns(*UNUSED, "cli", "server")
    shutil.copytree(ROOT / "src" / "malady", parts / "malady" / "malady", ignore=unused)
    for package in ("web", "views"):
        shutil.copytree(ROOT / "src" / "malady" / package / "static", release / "static", dirs_exist_ok=True)
    shutil.unpack_archive(pyodide / "python_stdlib.zip", parts / "python_stdlib")

    print("Compiling.", file=sys.stderr)
    run("node", HERE / "compile.mjs", pyodide, parts)
    for folder in ("parts", "pyodide"):
        (release / folder).mkdir()
    modules = {}
    for part in sorted(parts.iterdir()):
        pack(part, release / ("pyodide" if part.name == "python_stdlib" else "parts") / f"{part.name}.zip")
        if part.name not in ("python_stdlib", *FIRST_PARTS):
            modules |= {module.name.partition(".")[0]: part.name for module in sorted(part.iterdir())}
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"):
        # Some hosts do not serve .mjs as JavaScript.
        shutil.copy(pyodide / name, release / "pyodide" / name.replace(".mjs", ".js"))
    (release / "licences.txt").write_text(licences(unpacked, pyodide.with_name("spdx-license-list")), "utf-8-sig")

    starting = [*(release / "parts" / f"{name}.zip" for name in FIRST_PARTS), *(release / "pyodide").glob("*.[wz]*")]
    facts = {
        "firstParts": FIRST_PARTS,
        "parts": modules,
        "slowPanels": sorted(SLOW_PANELS),
        "startingBytes": sum(file.stat().st_size for file in starting),
    }
    (release / "release.js").write_text(f"export default {json.dumps(facts)};\n", encoding="utf-8")


def publish(built: Path, site: Path) -> None:
    """Name the release, and write the few files that lead to it."""
    files = sorted(file.relative_to(built).as_posix() for file in built.rglob("*") if file.is_file())
    digest = hashlib.sha256(b"".join(file.encode() + (built / file).read_bytes() for file in files))
    release = f"release-{digest.hexdigest()[:12]}"
    page = render("site", release=release)
    # The service worker keeps this copy, since the front page may be a later release's by the time that it asks.
    (built / "page.htm").write_text(page, encoding="utf-8")
    site.mkdir(parents=True, exist_ok=True)
    for old in site.glob("release-*"):
        shutil.rmtree(old)
    shutil.move(built, site / release)
    for name in ("manifest.json", "icon.png"):
        shutil.copy(HERE / name, site)
    names = f"const RELEASE = {json.dumps(release)};\nconst FILES = {json.dumps([*files, 'page.htm'])};\n\n"
    (site / "offline.js").write_text(names + (HERE / "offline.js").read_text(encoding="utf-8"), encoding="utf-8")
    (site / "index.html").write_text(page, encoding="utf-8")


def main(site: Path) -> None:
    if site.exists() and not (site / "offline.js").exists() and (site.is_file() or any(site.iterdir())):
        sys.exit(f"{site} holds something else, and has been left as it is. Name a new folder, or an earlier build's.")
    with tempfile.TemporaryDirectory() as scratch:
        build_release(Path(scratch, "release"), Path(scratch))
        publish(Path(scratch, "release"), site)
    print(f"Built {site}. To try it, run: python3 -m http.server --bind 127.0.0.1 --directory {site}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
