"""Applies a language's rules to a source, which gives its edits."""

import itertools
import os
import re
from typing import Dict, Iterator, List, Match, NamedTuple, Optional, Tuple

from sources import Source, Variable

Rule = Dict[str, List[str]]
Change = Tuple[int, int, str]  # The text that takes the place of a span.
MOST_CHOICES = 8


class Edit(NamedTuple):
    """As in judge/repair/editor.hpp."""

    file: int
    start: int
    end: int
    text: str
    line: int
    kind: str
    mistake: str
    change: str
    rank: int
    key: str = ""


class Edits:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.terms = source.terms
        self.variables = source.variables()
        self.declared_at = {each.start for each in self.variables if each.type}
        self.opaque = {
            position
            for found in self.terms["opaque"].finditer(source.mask)
            for position in range(*found.span())
        }

    def in_scope(self, position: int) -> Dict[str, Variable]:
        return {each.name: each for each in self.variables if each.start <= position < each.end}

    def nearest(self, term: str, position: int) -> List[str]:
        found = self.terms[term].finditer(self.source.mask)
        ordered = sorted(found, key=lambda one: abs(one.start() - position))
        return list(dict.fromkeys(self.source.code[one.start() : one.end()] for one in ordered))

    def is_number(self, variable: Variable) -> bool:
        return not variable.type or bool(self.terms["number_type"].fullmatch(variable.type))

    def other_variables(self, found: Match[str]) -> List[str]:
        """Those of the type of the group `variable`, or else whole numbers; the nearest first."""
        known = self.in_scope(found.start())
        own = known.get(found.groupdict().get("variable") or "")
        mask = self.source.mask
        is_address = mask[found.start() - 1] == "&"
        is_target = is_address or self.terms["assignment"].match(mask, found.end())
        # Not in its own first value.
        known = {
            name: each
            for name, each in known.items()
            if not each.type or self.source.find(",;)", each.start, found.start()) < found.start()
        }
        wanted = own.type.replace("const ", "") if own else "int"
        types = ("", wanted) if is_target else ("", wanted, "const " + wanted)
        used = self.nearest("name", found.start())
        return [name for name in used if name in known and known[name].type in types]

    def choices(self, word: str, found: Match[str]) -> List[str]:
        """What $WORD stands for in a rule's `to`."""
        source = self.source
        if word.isdigit():
            return [source.code[found.start(int(word)) : found.end(int(word))]]
        if word in ("next", "previous"):
            return [str(int(found[0]) + (1 if word == "next" else -1))]
        if word == "variable":
            return self.other_variables(found)[:MOST_CHOICES]
        return self.nearest(word, found.start())[:MOST_CHOICES]

    def fits(self, found: Match[str]) -> bool:
        """A group named `variable` must be one, and a group named `number` a numeric one."""
        for group in {"variable", "number"} & found.groupdict().keys():
            variable = self.in_scope(found.start(group)).get(found[group])
            if not variable or found.start(group) in self.declared_at:
                return False
            if group == "number" and not self.is_number(variable):
                return False
        return found.start() not in self.opaque

    def matches(self, pattern: str) -> Iterator[Match[str]]:
        """Those that overlap, too."""
        position = 0
        while position < len(self.source.mask):
            found = self.terms.pattern(pattern).search(self.source.mask, position)
            if not found:
                return
            position = found.start() + 1
            if self.fits(found):
                yield found

    def texts(self, rule: Rule, found: Match[str]) -> Iterator[str]:
        for template in rule["to"]:
            if "each" in rule:
                old = self.source.code[found.start() : found.end()]
                yield self.terms.pattern(rule["each"][0]).sub(
                    lambda part: re.sub(r"\$(\d)", lambda m: part[int(m[1])] or "", template), old
                )
                continue
            parts = re.split(r"\$(\d|[a-z]+)", template)
            lists = (self.choices(p, found) if i % 2 else [p] for i, p in enumerate(parts))
            yield from map("".join, itertools.product(*lists))

    def edit(self, rule: Rule, start: int, end: int, text: str) -> Optional[Edit]:
        source = self.source
        old = source.code[start:end]
        if old == text:
            return None
        same = len(os.path.commonprefix([old, text]))
        same_end = len(os.path.commonprefix([old[same:][::-1], text[same:][::-1]]))
        first, last = start + same, end - same_end
        # White space that stays may lie outside the statement, which would widen the edit's slot.
        margin = min(same, len(old) - len(old.lstrip())) if self.terms.text("switch") else 0
        before = source.code[source.code.rfind("\n", 0, first) + 1 : first]
        lines = before + text[same : len(text) - same_end] + source.code[last:].partition("\n")[0]
        change = " \xe2\x8f\x8e ".join(filter(None, map(str.strip, lines.split("\n"))))
        if change == source.code[first - len(before) :].partition("\n")[0].strip():
            change = lines.rstrip()
        return Edit(
            source.number,
            start + margin,
            end,
            text[margin:],
            source.line_at(first),
            rule.get("kind", ["repairable"])[0],
            rule["mistake"][0],
            "" if change == self.terms.text("nothing") else change,
            int(rule.get("rank", ["1"])[0]),
        )

    def changes(self, rule: Rule) -> Iterator[Change]:
        for found in self.matches(rule["match"][0]):
            for text in self.texts(rule, found):
                yield found.start(), found.end(), text

    def repeated(self, changes: List[Change]) -> Iterator[Change]:
        """Where the same change fits several places on a line, all of them at once."""
        code = self.source.code
        alike: Dict[Tuple[int, str, str], List[Tuple[int, int]]] = {}
        for start, end, text in dict.fromkeys(changes):
            key = (self.source.line_at(start), code[start:end], text)
            alike.setdefault(key, []).append((start, end))
        for (_, _, text), spans in alike.items():
            if len(spans) > 1:
                between = (code[one[1] : other[0]] for one, other in zip(spans, spans[1:]))
                yield spans[0][0], spans[-1][1], text + text.join(between) + text

    def of(self, rules: List[Rule]) -> List[Edit]:
        """Each outcome once, under the likeliest rule that gives it."""
        code = self.source.code
        made: Dict[int, Edit] = {}
        for rule in sorted(rules, key=lambda each: each.get("rank", ["1"])):
            changes = list(self.changes(rule))
            if "repeated" in rule:
                changes += list(self.repeated(changes))
            for start, end, text in changes:
                outcome = hash(code[:start] + text + code[end:])
                if outcome not in made and (edit := self.edit(rule, start, end, text)):
                    made[outcome] = edit
        return list(made.values())
