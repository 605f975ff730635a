"""Runs a Python solution once unedited and once for each edit, in children.

switch.cpp gives what it prints.
"""

import builtins
import io
import os
import resource
import signal
import sys
from _frozen_importlib_external import SourceFileLoader  # type: ignore[import]
from types import CodeType, FrameType
from typing import Any, Dict, NoReturn, Optional, Set, Tuple

NAMES = os.environ["GRADER_FILES"].split("\n")
OUTPUT = int(os.environ["GRADER_OUTPUT"])
FIRST_SECONDS = int(os.environ["GRADER_FIRST_MS"]) / 1000
LINES_IN_FILE = 10000
# Each costs several milliseconds. So many mean that the program is too slow to search.
MOST_TIMEOUTS = 100


class Tracer:
    """Marks the output with the lines that print it, and tells the parent each line that runs."""

    def __init__(self, to_parent: int) -> None:
        self.to_parent = to_parent
        self.reached: Set[int] = set()
        self.place = 0
        self.offset = os.lseek(1, 0, os.SEEK_CUR)

    def __call__(self, frame: FrameType, event: str, _value: Any) -> Optional["Tracer"]:
        if event == "call" and frame.f_code.co_filename not in NAMES:
            return None
        if not sys.stdout.closed:
            sys.stdout.flush()
        if os.lseek(1, 0, os.SEEK_CUR) != self.offset:
            os.write(1, b"\x1e@%d\x1f" % self.place)
            self.offset = os.lseek(1, 0, os.SEEK_CUR)
        running = frame.f_back if event == "return" else frame
        self.place = 0
        if running and running.f_code.co_filename in NAMES:
            file = NAMES.index(running.f_code.co_filename)
            self.place = file * LINES_IN_FILE + (running.f_lineno or 0)
        if self.place not in self.reached:
            self.reached.add(self.place)
            os.write(self.to_parent, b"%d " % self.place)
        return self


def read(name: str) -> bytes:
    with open(name, "rb") as file:
        return file.read()


def be_solution(codes: Dict[str, CodeType], tracer: Optional[Tracer]) -> NoReturn:
    usual = SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda loader, name: (
        codes.get(os.path.relpath(loader.path)) or usual(loader, name)
    )
    solution = type(sys)("__main__")
    solution.__file__ = sys.argv[0]
    solution.__package__ = sys.path[0].replace("/", ".") or None
    sys.modules["__main__"] = solution
    failed = True
    try:
        sys.settrace(tracer)
        try:
            exec(codes[sys.argv[0]], vars(solution))
        except SystemExit as end:
            if end.code:
                raise
        if threading := sys.modules.get("threading"):
            for thread in threading.enumerate()[1:]:
                thread.join()
        if at_exit := sys.modules.get("atexit"):
            at_exit._run_exitfuncs()
        failed = False
    finally:
        try:
            sys.stdout.closed or sys.stdout.flush()
        finally:
            os._exit(failed)


def start_run(seconds: float, output: int) -> bool:
    """True in the child."""
    os.lseek(0, 0, os.SEEK_SET)
    if os.fork() > 0:
        return False
    end = os.lseek(1, 0, os.SEEK_END) + output
    resource.setrlimit(resource.RLIMIT_FSIZE, (end, end))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    # One that sleeps uses no CPU time.
    signal.setitimer(signal.ITIMER_REAL, 20 * seconds + 0.2)
    return True


def wait_for_run() -> Tuple[bytes, float]:
    _, status, used = os.wait4(-1, 0)
    if os.WIFSIGNALED(status) and os.WTERMSIG(status) in (signal.SIGPROF, signal.SIGALRM):
        return b"t", 0
    return b"f" if status else b"o", used.ru_utime + used.ru_stime


def end_record(outcome: bytes) -> None:
    os.lseek(1, 0, os.SEEK_END)
    os.write(1, b"\x1d@end %s\n" % outcome)


def import_libraries(text: bytes) -> None:
    """Once here, and not in each child."""
    for words in map(bytes.split, text.replace(b",", b" ").splitlines()):
        if words[:1] in ([b"import"], [b"from"]):
            for name in words[1 : 2 if words[0] == b"from" else None]:
                try:
                    __import__(name.decode())
                except (ImportError, ValueError):
                    pass


def main() -> None:
    del sys.argv[0], sys.path[0]
    texts = {name: read(name) for name in {*NAMES, sys.argv[0]}}
    codes = {name: compile(text, name, "exec") for name, text in texts.items()}
    import_libraries(b"\n".join(texts.values()))
    sys.path[:0] = [os.path.dirname(sys.argv[0]), ""]
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    sys.stderr = io.StringIO()

    from_child, to_parent = os.pipe()
    if start_run(4 * FIRST_SECONDS, 16 * OUTPUT):
        be_solution(codes, Tracer(to_parent))
    os.close(to_parent)
    with open(from_child, "rb") as pipe:
        reached = set(map(int, pipe.read().split()))
    outcome, seconds = wait_for_run()
    end_record(outcome)

    # The tracer made the first run several times slower.
    seconds = 0.008 + 1.5 * seconds
    timeouts = 0
    for key in os.environ["GRADER_EDITS"].split():
        file, start, end, new = key.split(":")
        name = NAMES[int(file)]
        text = texts[name]
        first = int(file) * LINES_IN_FILE + text.count(b"\n", 0, int(start)) + 1
        # A line that never ran may run once its indentation changes, or may be part of the last.
        is_inside = text[int(start) - 1 : int(start)] != b"\n"
        if is_inside and not reached & {first, first - 1}:
            end_record(b"s")
            continue
        try:
            code = compile(text[: int(start)] + bytes.fromhex(new) + text[int(end) :], name, "exec")
        except SyntaxError:
            end_record(b"x")
            continue
        if timeouts < MOST_TIMEOUTS and start_run(seconds, OUTPUT):
            be_solution({**codes, name: code}, None)
        outcome = wait_for_run()[0] if timeouts < MOST_TIMEOUTS else b"t"
        timeouts += outcome == b"t"
        end_record(outcome)


main()
