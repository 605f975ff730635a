"""A source file as patterns see it. Each character of a text stands for one byte."""

import re
from typing import Dict, Iterator, List, NamedTuple, Pattern, Tuple

HIDDEN = "\x01"
LINES_IN_FILE = 10000


class Terms:
    """The `terms` of a language's edits. In a pattern, $NAME stands for the term of that name."""

    def __init__(self, terms: Dict[str, str]) -> None:
        self.terms = terms
        self.compiled: Dict[str, Pattern[str]] = {}

    def expanded(self, pattern: str) -> str:
        return re.sub(r"\$([a-z_]+)", lambda m: f"(?:{self.expanded(self.terms[m[1]])})", pattern)

    def pattern(self, pattern: str) -> Pattern[str]:
        if pattern not in self.compiled:
            self.compiled[pattern] = re.compile(self.expanded(pattern), re.M | re.A)
        return self.compiled[pattern]

    def __getitem__(self, name: str) -> Pattern[str]:
        """A term that the language lacks matches nothing."""
        return self.pattern(self.terms.get(name, "(?!)"))

    def text(self, name: str) -> str:
        return self.terms.get(name, "")


class Variable(NamedTuple):
    name: str
    type: str
    start: int  # Where it is declared.
    end: int  # Where its scope ends.
    has_value: bool = True


def blanked(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


class Source:
    """`text` is the file, `code` has its comments blanked, and `mask` its strings hidden too."""

    def __init__(self, terms: Terms, text: str, number: int = 0) -> None:
        self.terms = terms
        self.text = text
        self.number = number
        pieces = terms.pattern("($comment)|$string")
        self.code = pieces.sub(lambda m: blanked(m[0]) if m[1] else m[0], text)
        self.mask = terms["string"].sub(lambda m: self.hidden(m[0]), self.code)
        self.partner: Dict[int, int] = {}
        opened: List[int] = []
        for bracket in re.finditer(r"[][(){}]", self.mask):
            if bracket[0] in "([{":
                opened.append(bracket.start())
            elif opened:
                self.partner[opened.pop()] = bracket.start()

    def hidden(self, string: str) -> str:
        first = re.split("[\"']", string)[0] + string[-1]
        shown = self.terms["shown_in_string"] if "f" in first.lower() else re.compile("(?!)")
        inside = string[len(first) : -1]
        mask = [HIDDEN] * len(inside)
        for part in shown.finditer(inside):
            mask[part.start() : part.end()] = part[0]
        return first + "".join(mask) + string[-1]

    def line_at(self, position: int) -> int:
        return self.text.count("\n", 0, position) + 1

    def place_at(self, position: int) -> int:
        """One number for a file and a line. It is never 0."""
        return self.number * LINES_IN_FILE + self.line_at(position)

    def find(self, signs: str, start: int, end: int) -> int:
        """The first of the signs that is in no bracket opened since `start`, or else `end`."""
        while start < end and self.mask[start] not in signs:
            start = self.partner.get(start, start) + 1
        return min(start, end)

    def around(self, position: int) -> Tuple[int, int]:
        """The innermost pair of brackets, or the ends of the file."""
        pairs = (pair for pair in self.partner.items() if pair[0] < position <= pair[1])
        return max(pairs, default=(-1, len(self.mask)))

    def variables(self) -> List[Variable]:
        return list(self.declared() if self.terms.text("declaration") else self.assigned())

    def declared(self) -> Iterator[Variable]:
        names = set()
        for found in self.terms["constant"].finditer(self.mask):
            yield Variable(found[1], "const int", found.start(1), len(self.mask))
        for found in self.terms["declaration"].finditer(self.mask):
            base = " ".join(found[1].split())
            # `a * b` and `a < b && c > d` look like declarations too.
            if re.split(r"\W", base)[0] in names:
                continue
            opener, end = self.around(found.end(1))
            stop = self.find(";", found.end(1), end)
            is_parameter = opener >= 0 and self.mask[opener] == "(" and stop == end
            if opener >= 0 and self.mask[opener] == "(":
                end = self.find("{;", end + 1, len(self.mask))
                end = self.partner.get(end, end)
            at = found.end(1)
            while one := self.terms["declarator"].match(self.mask, at, stop + 1):
                if one["next"] == "(" and (opener < 0 or self.find("{", at, stop) < stop):
                    break
                depth = (base + one[0]).count("[") + one[0].count("*")
                names.add(one["name"])
                has_value = is_parameter or one["next"] not in ",;"
                kind = re.sub(r"\s*\[\s*\]", "", base) + "[]" * depth
                yield Variable(one["name"], kind, one.start("name"), end, has_value)
                at = stop + 1 if is_parameter else self.find(",", at, stop) + 1

    def assigned(self) -> Iterator[Variable]:
        """In a language with no declarations, a function at the margin is a scope."""
        scopes = [found.span() for found in self.terms["function"].finditer(self.mask)]
        for found in self.terms["assigned"].finditer(self.mask):
            inside = (scope for scope in scopes if scope[0] <= found.start() < scope[1])
            start, end = next(inside, (0, len(self.mask)))
            for name in re.findall(r"[A-Za-z_]\w*", found[found.lastindex or 0]):
                yield Variable(name, "", start, end)
