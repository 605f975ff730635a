"""Lets two Python processes use each other's objects.

Plain data travels by value, and changes to a list, dict or set travel back. Any other object stays
where it is, and the other side gets a stand-in. Nothing that arrives is ever run or imported.
"""

from __future__ import annotations

import _pickle  # type: ignore[import]
import _thread
import builtins
import io
import operator
import sys
from collections import Counter, OrderedDict, defaultdict, deque

# Importing typing would take a tenth of a short run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, Callable

ATOMS = frozenset({type(None), bool, int, float, str, bytes})
MUTABLE = {kind.__name__: kind
           for kind in (list, dict, set, bytearray, deque, OrderedDict, defaultdict, Counter)}
FROZEN: dict[str, Any] = {"tuple": tuple, "frozenset": frozenset}
PLAIN_BASES = (int, float, complex, str, bytes, tuple, frozenset, list, dict, set)

# Other values, by module and name: the arguments that make one again.
VALUES: dict[tuple[str, str], Callable[[Any], tuple[Any, ...]]] = {
    ("builtins", "complex"): lambda v: (v.real, v.imag),
    ("builtins", "range"): lambda v: (v.start, v.stop, v.step),
    ("builtins", "slice"): lambda v: (v.start, v.stop, v.step),
    ("decimal", "Decimal"): lambda v: (str(v),),
    ("fractions", "Fraction"): lambda v: (v.numerator, v.denominator),
    ("datetime", "date"): lambda v: (v.year, v.month, v.day),
    ("datetime", "time"): lambda v: (v.hour, v.minute, v.second, v.microsecond, v.tzinfo),
    ("datetime", "datetime"): lambda v: (*v.timetuple()[:6], v.microsecond, v.tzinfo),
    ("datetime", "timedelta"): lambda v: (v.days, v.seconds, v.microseconds),
    ("datetime", "timezone"): lambda v: (v.utcoffset(None),),
    ("zoneinfo", "ZoneInfo"): lambda v: (v.key,),
    ("pathlib", "PosixPath"): lambda v: (str(v),),
    ("uuid", "UUID"): lambda v: (str(v),),
}
EXCEPTION_MODULES = {"json.decoder", "subprocess", "queue", "_queue", "decimal", "statistics", "re",
                     "io", "_csv", "dataclasses"}

ARITHMETIC = "add sub mul truediv floordiv mod pow matmul and or xor lshift rshift".split()
COMPARISONS = "eq ne lt le gt ge".split()
BINARY = [*COMPARISONS, *(way + name for name in ARITHMETIC for way in ("", "r", "i"))]
OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(builtins, name) for name in
       "repr str format hash bool len iter next reversed abs int float complex round dir".split()},
    **{name: getattr(operator, name) for name in
       "neg pos invert index contains getitem setitem delitem".split()},
    "call": lambda target, /, *args, **keywords: target(*args, **keywords),
    "enter": lambda target: target.__enter__(),
    "exit": lambda target, kind, error, trace: target.__exit__(kind, error, None),
    "copy": lambda target: __import__("copy").copy(target),
    "deepcopy": lambda target, memo: __import__("copy").deepcopy(target),
}
MOST_WATCHED = 32


class Broken(BaseException):
    """The other side has gone, or does not keep to the protocol."""


class DataOnly(_pickle.Unpickler):  # type: ignore[misc]
    def find_class(self, module: str, name: str) -> Any:
        raise Broken("it sent something other than data")


def contents(container: Any) -> list[Any]:
    if isinstance(container, dict):
        return [*container.keys(), *container.values()]
    return list(container)


def is_same(one: Any, other: Any) -> bool:
    return one is other or (type(one) is type(other) and type(one) in ATOMS and one == other)


def refill(container: Any, items: list[Any]) -> None:
    container.clear()
    if isinstance(container, dict):
        half = len(items) // 2
        for key, value in zip(items[:half], items[half:]):
            container[key] = value
    elif isinstance(container, set):
        container.update(items)
    else:
        container.extend(items)


def public_name(kind: type) -> tuple[str, str]:
    """Its module and name. Python 3.13 defines pathlib's classes in pathlib._local."""
    return str(kind.__module__).partition("._")[0], kind.__name__


def is_shared_class(kind: type) -> bool:
    """Whether both sides have it under one name. Any other class gets a stand-in."""
    if kind in (*PLAIN_BASES, bool, bytearray, object):
        return True
    found = getattr(sys.modules.get(kind.__module__), kind.__name__, None)
    return (issubclass(kind, BaseException) and found is kind
            and kind.__module__ in {"builtins", *EXCEPTION_MODULES})


class StandInClass(type):
    """A class of the other side's."""

    _link: Link

    def __call__(cls, /, *args: Any, **keywords: Any) -> Any:
        if id(cls) not in cls._link.numbers:
            return super().__call__(*args, **keywords)
        return cls._link.ask("call", cls, *args, **keywords)

    def __getattr__(cls, name: str) -> Any:
        if name.startswith(("__", "_pytest", "pytest")) and name != "__members__":
            raise AttributeError(name)
        return cls._link.ask("getattr", cls, name)

    def __setattr__(cls, name: str, value: Any) -> None:
        cls._link.ask("setattr", cls, name, value)

    def __delattr__(cls, name: str) -> None:
        cls._link.ask("delattr", cls, name)

    def __getitem__(cls, key: Any) -> Any:
        return cls._link.ask("getitem", cls, key)

    def __iter__(cls) -> Any:
        return iter(cls._link.ask("list", cls))

    def __len__(cls) -> Any:
        return len(cls._link.ask("list", cls))

    def __bool__(cls) -> bool:
        return True


class StandIn:
    """An object of the other side's."""

    _link: Link

    def __init__(self) -> None:
        raise TypeError("a class cannot inherit from one in another process")

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("_pytest", "pytest", "__test__", "__wrapped__", "__array")):
            raise AttributeError(name)
        return self._link.ask("getattr", self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        self._link.ask("setattr", self, name, value)

    def __delattr__(self, name: str) -> None:
        self._link.ask("delattr", self, name)


def forwarding(name: str) -> Any:
    def method(self: StandIn, /, *args: Any, **keywords: Any) -> Any:
        if name in BINARY:
            return self._link.operate(name, self, args[0])
        if name in ("exit", "deepcopy"):
            args = (*args[:-1], None)
        return self._link.ask(name, self, *args, **keywords)
    return method


class Link:
    """One end. Its own objects have numbers of one sign, and the other end's of the other."""

    def __init__(self, reading: IO[bytes], writing: IO[bytes], sign: int) -> None:
        self.reading, self.writing, self.sign = reading, writing, sign
        self.lock = _thread.RLock()  # type: ignore[attr-defined]
        self.objects: dict[int, Any] = {}
        self.numbers: dict[int, int] = {}
        # Shared containers that may yet change, each with what the other side knows it to hold.
        self.watched: dict[int, list[Any]] = {}
        self.sent: set[int] = set()
        self.described: set[int] = set()
        self.depth = 0

    # What each end decides for itself.

    def perform(self, name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        if name in BINARY:
            method = getattr(type(args[0]), f"__{name}__", None)
            return NotImplemented if method is None else method(*args)
        return OPERATIONS[name](*args, **keywords)

    def operate(self, name: str, stand_in: StandIn, other: Any) -> Any:
        return self.ask(name, stand_in, other)

    def may_lend(self, value: Any) -> bool:
        return True

    def news(self) -> Any:
        """What goes with each message."""

    def take_news(self, news: Any) -> None:
        pass

    def on_broken(self, why: Broken) -> Any:
        raise why

    # Values.

    def number(self, value: Any) -> int:
        if id(value) not in self.numbers:
            self.remember(self.sign * (len(self.objects) + 1), value)
        return self.numbers[id(value)]

    def remember(self, number: int, value: Any) -> Any:
        self.objects[number] = value
        self.numbers[id(value)] = number
        return value

    def watch(self, number: int, items: list[Any]) -> None:
        self.watched.pop(number, None)
        self.watched[number] = items

    def pack_all(self, items: list[Any]) -> tuple[bool, list[Any]]:
        if len(items) > 8 and ATOMS.issuperset(map(type, items)):
            return True, items
        return False, [self.pack(item) for item in items]

    def unpack_all(self, packed: Any) -> list[Any]:
        plain, items = packed
        if plain and ATOMS.issuperset(map(type, items)):
            return list(items)
        return [self.unpack(item) for item in items]

    def pack(self, value: Any) -> Any:
        kind = type(value)
        if kind in ATOMS:
            return value
        if value is NotImplemented:
            return ("not implemented",)
        if MUTABLE.get(kind.__name__) is kind:
            number = self.number(value)
            if number in self.sent:
                return ("known", number)
            self.sent.add(number)
            items = contents(value)
            self.watch(number, items)
            extra = value.maxlen if kind is deque else getattr(value, "default_factory", None)
            return ("mutable", number, kind.__name__, self.pack(extra), self.pack_all(items))
        if kind in (tuple, frozenset):
            return ("frozen", kind.__name__, self.pack_all(list(value)))
        if self.numbers.get(id(value), 0) * self.sign < 0:
            return ("known", self.numbers[id(value)])
        where = public_name(kind)
        if where in VALUES:
            return ("value", where, self.pack_all(list(VALUES[where](value))))
        if where[0] == "numpy" and hasattr(value, "tolist") and value.dtype.kind in "biufcU":
            listed = value.tolist()
            return ("array", self.pack(listed), value.dtype.str) if value.ndim else self.pack(listed)
        if issubclass(kind, type):
            return self.pack_class(value)
        if not self.may_lend(value):
            return None
        if issubclass(kind, BaseException):
            fields = {name: getattr(value, name) for name in 
                      ("code", "errno", "strerror", "filename", "value") if hasattr(value, name)}
            fields.update((name, field) for name, field in vars(value).items() if name != "_trace")
            return ("error", self.number(value), self.pack_kind(kind), self.pack(value.args), str(value),
                    self.pack(tuple(fields.items())))
        return ("object", self.number(value), self.pack_kind(kind))

    def pack_kind(self, kind: type) -> Any:
        """A class that only describes an object, and is not itself handed over."""
        return Link.pack(self, kind)

    def pack_class(self, kind: type) -> Any:
        if is_shared_class(kind) or public_name(kind) in VALUES:
            return ("named", *public_name(kind))
        number = self.number(kind)
        if number in self.described:
            return ("known", number)
        self.described.add(number)
        able = [name for name in (*OPERATIONS, *BINARY)
                if any(vars(base).get(f"__{name}__") for base in kind.__mro__)]
        return ("class", number, kind.__name__, str(kind.__module__), str(kind.__doc__ or ""),
                (False, [self.pack_kind(base) for base in kind.__bases__]), able)

    def unpack(self, packed: Any) -> Any:
        if type(packed) in ATOMS:
            return packed
        tag, *parts = packed
        if tag == "not implemented":
            return NotImplemented
        if tag == "frozen":
            return FROZEN[parts[0]](self.unpack_all(parts[1]))
        if tag == "value":
            return self.value_class(parts[0])(*self.unpack_all(parts[1]))
        if tag == "named":
            return self.named(parts[0], parts[1])
        if tag == "array":
            numpy = __import__("numpy")
            if numpy.dtype(parts[1]).kind not in "biufcU":
                raise Broken("it sent an array of objects")
            return numpy.array(self.unpack(parts[0]), parts[1])
        number = parts[0]
        if tag == "mutable":
            return self.unpack_mutable(*parts)
        if tag == "known":
            return self.objects[number]
        if number * self.sign > 0:
            raise Broken("it described an object that is not its own")
        if tag == "class":
            bases = self.unpack_all(parts[4])
            return self.remember(number, self.mirror(parts[1], parts[2], parts[3], bases, parts[5]))
        kind = self.unpack(parts[1])
        if tag == "error":
            return self.unpack_error(number, kind, *parts[2:])
        if number not in self.objects:
            if not issubclass(kind, StandIn):
                kind = self.mirror("object", "builtins", "", [], ["repr", "hash"])
            self.remember(number, object.__new__(kind))
        return self.objects[number]

    def value_class(self, where: tuple[str, str]) -> Any:
        if where not in VALUES:
            raise Broken("it sent an unknown kind of value")
        return getattr(__import__(where[0]), where[1])

    def named(self, module: str, name: str) -> Any:
        if (module, name) in VALUES:
            return self.value_class((module, name))
        if module in EXCEPTION_MODULES:
            __import__(module)
        elif module != "builtins":
            raise Broken("it named an unknown module")
        kind = getattr(sys.modules[module], name)
        if not is_shared_class(kind):
            raise Broken("it named a class that is not shared")
        return RuntimeError if kind is KeyboardInterrupt else kind

    def unpack_mutable(self, number: int, name: str, extra: Any, items: Any) -> Any:
        kind: Any = MUTABLE[name]
        extra = self.unpack(extra)
        if number not in self.objects:
            made = deque(maxlen=extra) if kind is deque else kind()
            if kind is defaultdict:
                made = defaultdict(extra)
            self.remember(number, made)
        container = self.objects[number]
        if type(container) is not kind:
            raise Broken("it changed an object into another kind")
        now, known = self.unpack_all(items), contents(container)
        # A container that is being iterated over must not be disturbed for nothing.
        if len(now) != len(known) or not all(map(is_same, now, known)):
            refill(container, now)
        self.watch(number, contents(container))
        return container

    def unpack_error(self, number: int, kind: Any, args: Any, text: str, fields: Any) -> Any:
        args, fields = self.unpack(args), self.unpack(fields)
        if number in self.objects:
            return self.objects[number]
        if not issubclass(kind, BaseException):
            raise Broken("it raised what is no exception")
        error = kind.__new__(kind)
        error.args = args
        for name, value in fields:
            if not name.startswith(("__", "_trace")) and value is not None:
                if isinstance(error, OSError) and name in ("errno", "strerror", "filename"):
                    vars(OSError)[name].__set__(error, value)
                elif name in ("code", "value") and isinstance(error, (SystemExit, StopIteration)):
                    setattr(error, name, value)
                else:
                    vars(error)[name] = value
        vars(error)["_text"] = str(text)
        return self.remember(number, error)

    def mirror(self, name: str, module: str, doc: str, bases: list[Any], able: list[str]) -> type:
        """A class here for one of the other side's, with the special methods that it has."""
        body: dict[str, Any] = {"_link": self, "__module__": str(module), "__test__": False,
                                "__doc__": str(doc) or None}
        errors = [base for base in bases if issubclass(base, BaseException)]
        if errors:
            body["__str__"] = lambda error: vars(error).get("_text", " ".join(map(str, error.args)))
            return type(name, tuple(errors), body)
        for each in (*OPERATIONS, *BINARY):
            if each in able or each in ("copy", "deepcopy"):
                body[f"__{each}__"] = forwarding(each)
        body.setdefault("__hash__", None)
        # isinstance() heeds __class__, so a named tuple is a tuple, and a generator a generator.
        seeming = [base for base in bases if base in PLAIN_BASES]
        if (module, name) == ("builtins", "generator"):
            seeming = [type(each for each in bases)]
        if seeming:
            body["__class__"] = property(lambda _: seeming[0])
        parents = tuple(base for base in bases if issubclass(base, StandIn)) or (StandIn,)
        return StandInClass(name, parents, body)

    # Messages.

    def send(self, *parts: Any) -> None:
        self.sent = set()
        packed = [self.pack(part) for part in (self.news(), parts)]
        for number, known in list(self.watched.items()):
            if number in self.sent:
                continue
            container = self.objects[number]
            now = contents(container)
            same = operator.eq if type(container) is bytearray else operator.is_
            if len(now) != len(known) or not all(map(same, now, known)):
                packed.append(self.pack(container))
            # Only `objects` and this loop hold it, so it cannot change here until it is sent again.
            elif sys.getrefcount(container) <= 3:
                del self.watched[number]
        data = _pickle.dumps(packed, 4)
        self.writing.write(len(data).to_bytes(8, "little") + data)
        self.writing.flush()

    def receive(self) -> tuple[Any, ...]:
        try:
            start = self.reading.read(8)
            if not start:
                raise Broken()
            size = int.from_bytes(start, "little")
            if not 0 < size < 1 << 30:
                raise Broken("it sent no message")
            packed = DataOnly(io.BytesIO(self.reading.read(size))).load()
            news, parts, *_ = [self.unpack(part) for part in packed]
            self.take_news(news)
            if parts[0] not in ("value", "raise", "do") or type(parts) is not tuple:
                raise Broken("it sent an unknown message")
            return parts
        except Broken as why:
            return tuple(self.on_broken(why))
        except Exception as error:
            return tuple(self.on_broken(Broken(f"it sent what cannot be read ({error!r})")))

    def wait(self) -> Any:
        """Serves the other side until it answers."""
        while True:
            kind, *parts = self.receive()
            if kind == "value":
                return parts[0]
            if kind == "raise":
                raise parts[0]
            try:
                name, keywords, *args = parts
                self.send("value", self.perform(name, args, dict(keywords)))
            except Broken:
                raise
            except BaseException as error:
                self.send("raise", error)
            self.forget_old()

    def forget_old(self) -> None:
        """Between calls, only the latest containers stay watched: each costs time in every call."""
        if self.depth == 0 and len(self.watched) > MOST_WATCHED:
            self.watched = dict(list(self.watched.items())[-MOST_WATCHED:])

    def ask(self, name: str, /, *args: Any, **keywords: Any) -> Any:
        with self.lock:
            self.forget_old()
            self.depth += 1
            try:
                self.send("do", name, tuple(keywords.items()), *args)
                return self.wait()
            finally:
                self.depth -= 1
