"""Runs the commands, and keeps their JSON under the card's name."""

import json
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

Result = dict[str, Any]


def slug(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]+", "-", text).strip("-")


def measure(command: str, programs: Path, store: Path, scratch: Path) -> Path | None:
    """Returns the card's folder, or None if the run was not good enough to publish."""
    program, *flags = shlex.split(command)
    began = time.monotonic()
    run = subprocess.run(
        [programs / program, *flags, "--json", "--device", "gpu"],
        capture_output=True,
        text=True,
        cwd=scratch,
        check=False,
    )
    print(f"{time.monotonic() - began:6.1f} s  {command}", flush=True)
    if run.returncode != (1 if "--bug" in flags else 0):
        print(f"exit {run.returncode}: {run.stderr or run.stdout}", file=sys.stderr)
        return None
    result = json.loads(run.stdout)
    card = store / slug(result["device"]["name"])
    card.mkdir(parents=True, exist_ok=True)
    text = json.dumps({"command": command, **result}, indent=1, ensure_ascii=False)
    (card / f"{slug(command)}.json").write_text(text + "\n", encoding="utf-8")
    return card


def load(card: Path, command: str) -> Result | None:
    path = card / f"{slug(command)}.json"
    if not path.exists():
        return None
    result: Result = json.loads(path.read_text(encoding="utf-8"))
    return result
