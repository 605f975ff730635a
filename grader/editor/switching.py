"""Puts many edits of a language with braces into one source, each behind a switch.

A *slot* is a statement, a condition or a variable's first value. An edit becomes a copy of the
smallest slot that holds it. A copy has a line of its own, which is blanked if it does not compile.
"""

import re
from typing import List, Optional

from edits import Edit
from sources import Source, blanked

BLANK = re.compile(r"\s*")
HEAD = re.compile(r"(\w+)\s*(?=\()")
WORD = re.compile(r"\w*")
LABEL = re.compile(r"(case\b(::|[^:;])*?|default\s*)(:(?!:)|->)")
VALUE = re.compile(r"\w+\s*=(?!=)\s*")


class Slot:
    def __init__(self, kind: str, start: int, end: int, inner: List["Slot"]) -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.inner = inner
        self.cast = "!!" if kind == "condition" else ""
        self.number = 0
        self.copies: List[str] = []


class Switch:
    def __init__(self, source: Source, first_number: int) -> None:
        self.source = source
        self.terms = source.terms
        self.mask = self.terms["directive"].sub(lambda m: blanked(m[0]), source.mask)
        self.variables = source.variables()
        unset = "|".join(each.name for each in self.variables if not each.has_value)
        self.kept = self.terms.pattern(f"$kept|(?=$checks_flow)\\b(?:{unset or '$^'})\\s*=(?!=)")
        self.slots: List[Slot] = []
        self.first_number = first_number
        self.bodies = self.functions(0, len(self.mask))

    def slot(self, kind: str, start: int, end: int, inner: List[Slot]) -> List[Slot]:
        code = self.source.mask[start:end]
        if not code.strip() or self.terms["fixed"].search(code):
            return inner
        if kind != "statement" and self.terms["fixed_value"].search(code):
            return inner
        slot = Slot(kind, start, end, inner)
        slot.number = self.first_number + len(self.slots)
        self.slots.append(slot)
        return [slot]

    def skip(self, position: int) -> int:
        found = BLANK.match(self.mask, position)
        return found.end() if found else position

    def word(self, position: int) -> str:
        found = WORD.match(self.mask, self.skip(position))
        return found[0] if found else ""

    def functions(self, start: int, end: int) -> List[Slot]:
        slots: List[Slot] = []
        while head := self.terms["body"].search(self.mask, start, end):
            brace = head.end() - 1
            before = max(self.mask.rfind(sign, 0, brace) for sign in ";{}") + 1
            if self.terms["fixed"].search(self.mask, before, brace):
                start = self.source.partner[brace]
            else:
                start = self.statement(brace, slots)
        return slots

    def values(self, start: int, end: int) -> List[Slot]:
        """Of a declaration, or of the assignments that start a loop."""
        slots: List[Slot] = []
        is_constant = self.terms["constant_type"].match(self.mask, start)
        while start < end:
            stop = self.source.find(",", start, end)
            value = VALUE.search(self.mask, start, self.source.find("({", start, stop))
            if "{" in self.mask[start:stop]:
                slots += self.functions(start, stop)
            elif value and not is_constant:
                name = self.word(value.start())
                in_scope = (each for each in self.variables if each.start < stop < each.end)
                types = [each.type for each in in_scope if each.name == name]
                for slot in self.slot("value", value.end(), stop, []):
                    if types and self.terms["number_type"].fullmatch(types[-1]):
                        slot.cast = f"({types[-1].replace('const ', '')})"
                    slots.append(slot)
            start = stop + 1
        return slots

    def header(self, word: str, start: int, end: int) -> List[Slot]:
        if word in ("if", "while") and self.source.find(";", start, end) == end:
            return self.slot("condition", start, end, [])
        first = self.source.find(";", start, end)
        if word != "for" or first == end:
            return []
        second = self.source.find(";", first + 1, end)
        return self.values(start, first) + self.slot("condition", first + 1, second, [])

    def statement(self, position: int, slots: List[Slot]) -> int:
        """Adds the slots of the statement at `position`, and returns its end."""
        mask, partner = self.mask, self.source.partner
        start = self.skip(position)
        if label := LABEL.match(mask, start):
            is_last = mask[self.skip(label.end())] == "}"
            return label.end() if is_last else self.statement(label.end(), slots)
        word = self.word(start)
        head = HEAD.match(mask, start)
        inner: List[Slot] = []
        if mask[start] == "{":
            end = start + 1
            while self.skip(end) < partner[start]:
                end = self.statement(end, inner)
            end = partner[start] + 1
        elif word == "do":
            opener = mask.index("(", self.statement(start + len(word), inner))
            inner += self.header("while", opener + 1, partner[opener])
            end = mask.index(";", partner[opener]) + 1
        elif word == "try":
            end = start
            while self.word(end) in (("catch", "finally") if end > start else ("try",)):
                end = self.statement(self.source.find("{", end, len(mask)), inner)
        elif head and word != "return" and self.governs(word, partner[head.end()] + 1):
            inner += self.header(word, head.end() + 1, partner[head.end()])
            end = self.statement(partner[head.end()] + 1, inner)
            if word == "if" and self.word(end) == "else":
                end = self.statement(self.skip(end) + len("else"), inner)
        else:
            end = self.source.find(";}", start, len(mask))
            end = max(end + (mask[end] == ";"), start + 1)
            first_bracket = self.source.find("({=", start, end)
            if self.terms["definition"].match(mask, start) or any(
                start <= each.start <= first_bracket for each in self.variables
            ):
                slots += self.values(start, end - 1)
                return end
        slots += self.slot("statement", start, end, inner)
        return end

    def governs(self, word: str, after: int) -> bool:
        """Whether a statement follows `word(…)`, as it may follow a macro too."""
        keyword = word in ("if", "while", "for", "switch")
        return keyword or bool(self.word(after)) or self.mask[self.skip(after)] == "{"

    def slot_of(self, edit: Edit) -> Optional[Slot]:
        holders = (s for s in self.slots if s.start <= edit.start and edit.end <= s.end)
        # A slot is made after those inside it.
        return next(holders, None)

    def copy_of(self, slot: Slot, edit: Edit) -> Optional[str]:
        """None if its error would show on another line."""
        code = self.source.code
        copy = code[slot.start : edit.start] + edit.text + code[edit.end : slot.end]
        if len(self.kept.findall(copy)) < len(self.kept.findall(code, slot.start, slot.end)):
            return None
        return re.sub(r"\s*\n\s*", " ", copy)

    def call(self, name: str, number: int) -> str:
        return f"{self.terms.text('switch')}{name}({number})"

    def counted(self, copy: str) -> str:
        """With each turn of a loop counted, so that an endless one is soon stopped."""
        mask = Source(self.terms, copy).mask
        for loop in reversed(list(self.terms["loop_condition"].finditer(mask))):
            start, end = loop.span(loop.lastindex or 0)
            copy = f"{copy[:start]}!{self.call('at', 0)} && ({copy[start:end]}){copy[end:]}"
        return copy

    def rendered(self, start: int, end: int, slots: List[Slot]) -> str:
        parts = []
        for slot in slots:
            parts += [self.source.code[start : slot.start], self.switched(slot)]
            start = slot.end
        return "".join(parts) + self.source.code[start:end]

    def switched(self, slot: Slot) -> str:
        own = self.rendered(slot.start, slot.end, slot.inner)
        is_statement = slot.kind == "statement"
        rows = "".join(
            f"/*{slot.number}:{i}*/"
            + (
                f"else if ({self.call('is', i)}) {{ {self.counted(copy) if slot.inner else copy} }}"
                if is_statement
                else f"{self.call('is', i)} ? {slot.cast}({copy}) :"
            )
            + "\n"
            for i, copy in enumerate(slot.copies)
        )
        is_off = "!" + self.call("at", slot.number)
        if not is_statement:
            return f"({is_off} ? {slot.cast}({own}) :\n{rows}{slot.cast}({own}))"
        if printing := self.terms["printing"].match(self.mask, slot.start, slot.end):
            mark = printing.expand(self.terms.text("mark"))
            place = str(self.source.place_at(slot.start))
            own = mark.replace("PLACE", "0") + own + mark.replace("PLACE", place)
        return f"{{ if ({is_off}) {{ {own} }}\n{rows}else {{ {self.terms.text('unreached')} }} }}"

    def text(self) -> str:
        text = self.rendered(0, len(self.mask), self.bodies)
        text = self.terms["replaced"].sub(self.terms.text("replacement"), text)
        return self.terms["prologue_after"].sub(
            lambda m: m[0] + self.terms.text("prologue") + "\n", text, 1
        )
