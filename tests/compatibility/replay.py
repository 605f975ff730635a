"""Checks that a grader answers as each release did, on the data that the release wrote."""

import argparse
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from comparison import differences, shown
from driver import Driver

FIXTURES = Path(__file__).resolve().parent / "fixtures"


def is_new_counterexample(step, difference):
    """Only `submit` is excused: a stored or a redacted report must keep its null."""
    return step.get("run", [])[:1] == ["submit"] and ".counterexample: recorded null" in difference


def without_new_columns(step, recorded, found):
    """An assignment's CSV may gain columns after those that it had."""
    asked = " ".join(step.get("run", [])) + step.get("http", "")
    if not re.search(r"^grades \S+/\S+ --csv|/assignments/\S+/grades\.csv", asked):
        return found
    old, new = recorded["text"].splitlines(), found.get("text", "").splitlines()
    kept = len(old) == len(new) and all(b.startswith(a + ",") for a, b in zip(old, new))
    return found | {"text": recorded["text"]} if kept else found


def replay(binary, fixture, start):
    """Prints what differs from the recording, and returns whether nothing did."""
    label = f"{fixture.name} from its {start}"
    lines = (fixture / "recording.jsonl").read_bytes().splitlines()
    secrets = json.loads((fixture / "secrets.json").read_bytes())
    failures = 0
    with tempfile.TemporaryDirectory(prefix="grader-compatibility-") as scratch:
        home = shutil.copytree(fixture / "home", Path(scratch) / "home")
        with Driver(binary, home, secrets) as driver:
            if start == "folder":
                # As with cp -r or a checkout, the files get new times.
                shutil.copytree(fixture / "data", home / "data", copy_function=shutil.copy)
            elif driver.take({"run": ["restore", str(fixture / "backup.zip")]})["exit"] != 0:
                print(f"{label}: restore failed: {driver.errors}")
                return False
            for number, line in enumerate(lines, 1):
                entry = json.loads(line)
                place = f"{label}, recording.jsonl:{number}: {shown(entry['step'])}"
                try:
                    answer = driver.take(entry["step"])
                    answer = without_new_columns(entry["step"], entry["answer"], answer)
                    found = list(differences(entry["answer"], answer))
                except Exception:
                    print(place, driver.errors, sep="\n", flush=True)
                    raise
                found = [line for line in found if not is_new_counterexample(entry["step"], line)]
                if found:
                    failures += 1
                    print(place, *found, *driver.errors.splitlines(), sep="\n    ", flush=True)
    print(f"{label}: {len(lines) - failures} of {len(lines)} steps agree", flush=True)
    return bool(lines) and failures == 0


def main():
    releases = sorted(file.parent.name for file in FIXTURES.glob("*/recording.jsonl"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--release", choices=releases, help="only this one")
    parser.add_argument("--start", choices=["folder", "backup"], help="only from this")
    options = parser.parse_args()
    results = [replay(options.binary, FIXTURES / release, start)
               for release in ([options.release] if options.release else releases)
               for start in ([options.start] if options.start else ["folder", "backup"])]
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
