"""Build an sdist, and from it a wheel; install that outside the checkout and see that it serves."""

import os
import re
import subprocess
import sys
import threading
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

ROOT = Path(__file__).resolve().parent.parent
PATIENCE = 60


def main() -> None:
    with TemporaryDirectory(prefix="toughluck-wheel-") as name:
        folder = Path(name)
        wheel = build(folder)
        check_contents(wheel)
        check_serving(install(wheel, folder / "venv"), folder)


def build(folder: Path) -> Path:
    # With neither --sdist nor --wheel, `build` makes the wheel out of the sdist.
    quietly(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def check_contents(wheel: Path) -> None:
    """A file that git ignores works in the checkout, yet drops out of the sdist without a word."""
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    assets = (path for name in ("static", "templates") for path in (ROOT / name).rglob("[!.]*"))
    wanted = {f"toughluck/{path.relative_to(ROOT)}" for path in assets if path.is_file()}
    if missing := wanted - packed:
        sys.exit(f"The wheel lacks {', '.join(sorted(missing))}.")


def install(wheel: Path, venv: Path) -> Path:
    quietly(sys.executable, "-m", "venv", venv)
    pins = ROOT / "requirements.txt"
    quietly(venv / "bin/python", "-I", "-m", "pip", "install", "--constraint", pins, wheel)
    return venv / "bin/toughluck"


def check_serving(toughluck: Path, folder: Path) -> None:
    command = [str(toughluck), "serve", "--demo", "--data", "data", "--port", "0"]
    # No PYTHONPATH may lend it the checkout's files.
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    env.pop("DATABASE_URL", None)
    server = subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True)
    with server:
        watchdog = threading.Timer(PATIENCE, server.kill)
        watchdog.start()
        try:
            link = next((line for line in server.stdout or () if line.startswith("GM ")), None)
            if link is None:
                sys.exit("The installed server did not print the demo's links.")
            fetch_dashboard(link.split()[-1])
        finally:
            watchdog.cancel()
            server.kill()


def fetch_dashboard(link: str) -> None:
    with httpx.Client(follow_redirects=True, timeout=PATIENCE, trust_env=False) as browser:
        page = browser.get(link).raise_for_status()
        files = re.findall(r'(?:href|src)="(/static/[^"]+)"', page.text)
        if 'role="log"' not in page.text or not files:
            sys.exit(f"This is not the dashboard:\n{page.text}")
        for path in files:
            browser.get(page.url.join(path)).raise_for_status()
    print(f"The installed wheel served the dashboard and its {len(files)} static files.")


def quietly(*command: str | Path) -> None:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode:
        sys.exit(done.stdout)


if __name__ == "__main__":
    main()
