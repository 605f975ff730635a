"""Lists or runs a problem's tests: grader_driver.py pytest|unittest apart|together FOLDER."""

from __future__ import annotations

import builtins
import gc
import io
import os
import sys
from importlib.machinery import PathFinder

from grader_report import TYPE_CHECKING, Report

if TYPE_CHECKING:
    from typing import Any, Callable


class SolutionFinder:
    """Imports the files that the tests expect, and lets no other of the solution's hide a module."""

    def __init__(self, report: Report) -> None:
        self.report = report

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        return PathFinder.find_spec(name, [self.report.folder]) if name in self.report.modules else None


def watch_over_runner() -> Callable[[], bool]:
    """Notes the functions that decide a verdict, to tell later whether any has been replaced."""
    __import__("unittest")
    guarded = ("unittest.case", "unittest.result", "unittest.suite", "_pytest.python",
               "_pytest.runner", "_pytest.reports", "_pytest.unittest", "_pytest.outcomes", "grader_")
    owners: list[Any] = [module for name, module in sys.modules.items()
                         if name.startswith(guarded) or name in ("unittest", "pytest")]
    owners += [value for module in owners for value in vars(module).values()
               if isinstance(value, type) and value.__module__ == module.__name__]
    known = [(vars(owner), name, value, getattr(value, "__code__", None)) for owner in owners
             for name, value in vars(owner).items() if callable(value)]
    return lambda: any(names.get(name) is not value or code and value.__code__ is not code
                       for names, name, value, code in known)


def read_data_in_place(report: Report) -> None:
    """Tests name their data files from the working folder, which the solution can read."""
    real = builtins.open

    def opening(file: Any, mode: str = "r", *args: Any, **keywords: Any) -> Any:
        if isinstance(file, (str, os.PathLike)) and not mode.strip("rbt"):
            name = os.path.normpath(file)
            file = report.tests + name if name in report.data_files else file
        return real(file, mode, *args, **keywords)
    builtins.open = io.open = opening


def main() -> None:
    framework, where, tests = sys.argv[1:]
    del sys.argv[1:]
    report = Report(tests)
    if report.data_files:
        read_data_in_place(report)
    # The framework's modules make many objects and no garbage, so collecting them is lost time.
    gc.disable()
    runner = __import__("grader_" + framework)
    gc.freeze()
    gc.enable()
    sys.path.insert(1, tests)
    if where == "apart":
        from grader_stand_ins import TestsEnd
        TestsEnd(report, tests).start()
    else:
        report.is_tampered_with = watch_over_runner()
        report.tell("ready")
        sys.meta_path.insert(0, SolutionFinder(report))
        sys.path.append(report.folder)
    for name in report.modules:
        sys.modules.pop(name, None)
    runner.run(report)
    report.tell("done")
    os._exit(0)


main()
