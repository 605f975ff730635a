"""Serves the solution's modules to the tests, which run in another sandbox."""

from __future__ import annotations

import _signal as signal  # type: ignore[import]  # The public module takes time to import enum.
import builtins
import io
import os
import sys

from grader_link import PLAIN_BASES, TYPE_CHECKING, Broken, Link

if TYPE_CHECKING:
    from typing import Any

FOLDER = os.getcwd() + "/"


def own_frames(frames: Any) -> list[tuple[str, int, str]]:
    return [(frame.f_code.co_filename[len(FOLDER):], line, frame.f_code.co_name)
            for frame, line in frames if frame.f_code.co_filename.startswith(FOLDER)]


def tell_place(number: int, frame: Any) -> None:
    """If the run is stopped, the judge finds the last place on standard error."""
    while frame is not None and not frame.f_code.co_filename.startswith(FOLDER):
        frame = frame.f_back
    for name, line, _ in own_frames([(frame, frame.f_lineno)] if frame else []):
        os.write(2, f"\n@at {name}:{line}\n".encode())


class Printed(io.StringIO):
    def take(self) -> str:
        text = self.getvalue()
        self.seek(0)
        self.truncate()
        return text


class Typed(io.TextIOBase):
    """Standard input is that of the tests."""

    def __init__(self, link: Link) -> None:
        self.link = link

    def read(self, size: Any = -1) -> Any:
        return self.link.ask("stdin", "read", size)

    def readline(self, size: Any = -1) -> Any:
        return self.link.ask("stdin", "readline", size)


class SolutionEnd(Link):
    def __init__(self) -> None:
        super().__init__(open(os.dup(0), "rb"), open(os.dup(1), "wb"), -1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.printed = (Printed(), Printed())
        sys.stdout, sys.stderr = self.printed
        sys.stdin = Typed(self)  # type: ignore[assignment]
        self.trace: list[tuple[str, int, str]] = []
        self.called: tuple[str, int, str] | None = None
        self.originals: dict[tuple[str, str], Any] = {}
        self.errors_of_import: dict[str, BaseException] = {}

    def news(self) -> Any:
        news = (*(stream.take() for stream in self.printed), tuple(self.trace), self.called)
        self.trace, self.called = [], None
        return news

    def take_news(self, news: Any) -> None:
        """What the tests have changed in the standard library is changed here too."""
        for module, name, *value in news:
            if module == "random" and name == "state":
                __import__("random").setstate(value[0])
            elif module == "os" and name == "environ":
                os.environ.clear()
                os.environ.update(value[0])
            else:
                target = __import__(module)
                original = self.originals.setdefault((module, name), getattr(target, name, None))
                setattr(target, name, value[0] if value else original)

    def send(self, *parts: Any) -> None:
        if parts[0] == "raise":
            frames, step = [], parts[1].__traceback__
            while step is not None:
                frames.append((step.tb_frame, step.tb_lineno))
                step = step.tb_next
            self.trace = own_frames(frames)[-20:]
        super().send(*parts)

    def load(self, name: str) -> Any:
        if name in self.errors_of_import:
            raise self.errors_of_import[name]
        import importlib.util
        spec = None if name in sys.modules else importlib.util.find_spec(name)
        if spec is None or spec.loader is None:
            __import__(name)
            return sys.modules[name]
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        parent, _, last = name.rpartition(".")
        try:
            spec.loader.exec_module(module)
        except EOFError as error:
            # Code under the functions asks for input. What stands above it can still be tested.
            vars(module)["__getattr__"] = lambda missing, error=error: self.refuse(missing, error)
        except BaseException as error:
            del sys.modules[name]
            self.errors_of_import[name] = error
            raise
        if parent:
            setattr(sys.modules[parent], last, module)
        return module

    def refuse(self, name: str, error: BaseException) -> Any:
        raise AttributeError(name) if name.startswith("__") else error

    def perform(self, name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        if name == "own":
            for module in args:
                sys.modules.pop(module, None)
            sys.path.insert(0, FOLDER[:-1])
            return None
        if name == "import":
            return self.load(args[0])
        if name == "forget":
            self.errors_of_import.pop(args[0], None)
            return sys.modules.pop(args[0], None) is None
        if name == "names":
            return tuple(getattr(args[0], "__all__", [n for n in vars(args[0]) if n[0] != "_"]))
        if name == "plain":
            base: Any = next(base for base in PLAIN_BASES if isinstance(args[0], base))
            return str.__str__(args[0]) if base is str else base(args[0])
        if name == "start":
            return __import__("subprocess").Popen(*args, **keywords)
        if name in ("getattr", "setattr", "delattr", "list"):
            return getattr(builtins, name)(*args)
        code = getattr(args[0], "__code__", None) if name == "call" else None
        result = super().perform(name, args, keywords)
        if isinstance(code, type(tell_place.__code__)) and code.co_filename.startswith(FOLDER):
            self.called = (code.co_filename[len(FOLDER):], code.co_firstlineno, code.co_name)
        return result


def main() -> None:
    link = SolutionEnd()
    signal.signal(signal.SIGPROF, tell_place)
    signal.setitimer(signal.ITIMER_PROF, 0.1, 0.1)
    # The answer to a question that was never asked tells the tests that this side is set up.
    link.send("value", None)
    try:
        link.wait()
    except Broken:
        os._exit(1)


main()
