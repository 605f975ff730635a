"""Decides whether the statement that printed the first wrong byte is itself at fault."""

import bisect
import itertools
import os
import re
from typing import List, NamedTuple, Optional, Set, Tuple

from sources import LINES_IN_FILE, Source

NUMBER = re.compile(r"(?:(?<!\w)-)?\d+(?:\.\d+)?")
WORD = re.compile(r"[A-Za-z\x80-\xff]+")
PIECE = re.compile(f"{NUMBER.pattern}|{WORD.pattern}|.|$", re.S)
FIXED_DECIMALS = re.compile(r"%[\d.]*l*[df]|:[\d.]*f\}")
TEXT_VALUE = re.compile(r"%[sc]")
ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}

WRONG_TEXT = ("the wrong text", "this statement prints the wrong text")
MISSING_TEXT = ("the wrong text", "this statement leaves out some of the text that is expected")
WRONG_FORMAT = ("a wrong format", "this statement prints a number in the wrong format")
WRONG_SPACING = ("the wrong spacing", "this statement prints the wrong spaces or line breaks")


class Trace(NamedTuple):
    """As in judge/repair/editor.hpp."""

    printed: List[Tuple[str, int]]  # Each text with the place that printed it, or 0.
    answer: str
    output_offset: int
    answer_offset: int
    input: str
    answers: str  # Of other tests too.
    checker: str


Blame = Optional[Tuple[int, Tuple[str, str]]]


def piece_at(text: str, position: int) -> str:
    found = PIECE.match(text, position)
    return found[0] if found else ""


def phrases_with(word: str, quoted: str) -> List[str]:
    return [each.strip() for each in re.split("[\0\n]", quoted) if word in WORD.findall(each)]


def is_format_at_fault(got: str, wanted: str, statement: str) -> bool:
    decimals = [len(number.partition(".")[2]) for number in (got, wanted)]
    if decimals[0] == decimals[1]:
        return got != wanted and got.lstrip("0") == wanted.lstrip("0")
    if FIXED_DECIMALS.search(statement):
        return True
    # With no format, a wrong value may have any number of decimals.
    rounding = 0.5 / 10 ** min(min(decimals), 15) if min(decimals) > 0 else 0
    return bool(abs(float(got) - float(wanted)) <= rounding)


class Reading:
    def __init__(self, sources: List[Source], trace: Trace) -> None:
        self.sources = sources
        self.trace = trace
        self.output = "".join(text for text, _ in trace.printed)
        self.ends = list(itertools.accumulate(len(text) for text, _ in trace.printed))
        self.quoted = "\0".join(self.quoted_in(each.code) for each in sources)
        self.answer_words: Set[str] = set(WORD.findall(trace.answer + " " + trace.answers))

    def quoted_in(self, code: str) -> str:
        """What the strings there print, but for their values."""
        terms = self.sources[0].terms
        text = "\0".join(re.sub(r"^\w*.|.$", "", m[0]) for m in terms["string"].finditer(code))
        text = terms["placeholder"].sub("\0", text)
        return re.sub(r"\\(.)", lambda m: ESCAPES.get(m[1], m[1]), text)

    def statement_at(self, place: int) -> str:
        file, line = divmod(place, LINES_IN_FILE)
        if line == 0:
            return ""
        source = self.sources[file]
        start = sum(len(text) + 1 for text in source.code.split("\n")[: line - 1])
        end = source.find(source.terms.text("statement_end"), start, len(source.code))
        return source.code[start : max(end, (source.code + "\n").find("\n", start))]

    def turn_at(self, position: int) -> int:
        """Which of the printed texts has that byte."""
        return bisect.bisect_right(self.ends, position)

    def place_at(self, position: int) -> int:
        return self.trace.printed[self.turn_at(position)][1] if position >= 0 else 0

    def is_first_turn(self, position: int) -> bool:
        earlier = self.trace.printed[: self.turn_at(position)]
        return all(place != self.place_at(position) for _, place in earlier)

    def is_repeated(self, position: int) -> bool:
        return [place for _, place in self.trace.printed].count(self.place_at(position)) > 1

    def is_drawing(self, position: int) -> bool:
        return not any(map(str.isalnum, self.trace.printed[self.turn_at(position)][0]))

    def lacks_spacing(self, at: int, to: int) -> Blame:
        """If the two agree but for white space that the output lacks before `at`."""
        got, wanted = ("".join(t.split()) for t in (self.output[at:], self.trace.answer[to:]))
        ahead = max(len("".join(self.trace.answer[to:].split()[:1])), 1)
        if got[:ahead] != wanted[:ahead] or at == 0 or not self.is_first_turn(at - 1):
            return None
        # The shape of a drawing comes from its loops.
        if self.is_drawing(at - 1) and self.is_repeated(at - 1):
            return None
        return self.place_at(at - 1), WRONG_SPACING

    def of_own_word(self, at: int, got: str, wanted: str) -> Blame:
        answers = self.trace.answer + self.trace.answers
        own = phrases_with(got, self.quoted_in(self.statement_at(self.place_at(at))))
        if got in self.answer_words and any(phrase in answers for phrase in own):
            return None
        # Where the program has the right text too, it may only have taken the wrong branch.
        follows = self.output[self.ends[self.turn_at(at)] :]
        right = phrases_with(wanted, self.quoted)
        if any(phrase in self.trace.answer and phrase not in follows for phrase in right):
            return None
        return self.place_at(at), WRONG_TEXT

    def of_own_sign(self, at: int, to: int, got: str, wanted: str) -> Blame:
        is_foreign = got not in self.trace.answer + self.trace.answers
        ends_output = wanted == "" and not self.output[at:].strip()
        is_sure = self.is_first_turn(at) and (ends_output or not self.is_drawing(at))
        if not is_foreign and not is_sure and not (at == 0 and got == "\n"):
            return None
        # Where the answer ends, the space before a further value is not the fault.
        if got.isspace() and self.output[at:].strip() and not self.trace.answer[to:].strip():
            word = piece_at(self.output, at + 1)
            is_own = word in WORD.findall(self.quoted_in(self.statement_at(self.place_at(at))))
            return self.of_own_word(at, word, "") if is_own else None
        # A loop's separator is right but for the last turn, which needs a condition of its own.
        if got.isspace() and wanted == "\n" and not is_foreign and self.is_repeated(at):
            if self.output[at + 1 : at + 2] in ("\n", ""):
                return None
        return self.place_at(at), WRONG_SPACING if (got + wanted).isspace() else WRONG_TEXT

    def of_missing(self, at: int, to: int, got: str, wanted: str) -> Blame:
        """If the answer has text of which the program knows nothing, and then goes on alike."""
        if not got and at > 0 and self.trace.answer[to:].strip() in (".", "!", "%"):
            return self.place_at(at - 1), MISSING_TEXT
        if NUMBER.fullmatch(got) and not NUMBER.search(self.trace.answer + self.trace.answers):
            return self.place_at(at), WRONG_TEXT
        known = (self.quoted + self.trace.input).lower()
        if not wanted or wanted[-1].isdigit() or wanted.lower() in known:
            return None
        line = self.trace.answer[to:].partition("\n")[0]
        if NUMBER.fullmatch(got) and not NUMBER.search(line):
            return self.place_at(at), WRONG_TEXT
        if got.strip() and got not in line:
            return None
        return self.place_at(at if got else at - 1), MISSING_TEXT

    def blame(self) -> Blame:
        output, answer = self.output, self.trace.answer
        at, to = self.trace.output_offset, self.trace.answer_offset
        same = len(os.path.commonprefix([output[at:], answer[to:]]))
        at, to = at + same, to + same
        if answer[to : to + 1].isspace() and not output[at : at + 1].isspace():
            if found := self.lacks_spacing(at, to):
                return found
        # Back to the start of the number or the word.
        start = next(m.start() for m in PIECE.finditer(output) if m.end() > at or m[0] == "")
        if start == at and at > 0 and output[at - 1].isalnum() and answer[to : to + 1].strip():
            start = next(m.start() for m in PIECE.finditer(output) if m.end() >= at)
        at, to = start, max(to - (at - start), 0)
        turn, first = self.turn_at(at), at
        # A wrong value is another line's fault, but the text after it is still this statement's.
        while self.turn_at(at) == turn:
            got, wanted = piece_at(output, at), piece_at(answer, to)
            if NUMBER.fullmatch(got) and NUMBER.fullmatch(wanted):
                statement = self.statement_at(self.place_at(at))
                if at + len(got) <= self.ends[turn] and is_format_at_fault(got, wanted, statement):
                    return self.place_at(at), WRONG_FORMAT
            elif got != wanted or not got:
                counts = at == first or self.differ(at, to)
                return self.of_piece(at, to, got, wanted) if counts else None
            at, to = at + len(got), to + len(wanted)
        lacks_break = at > first and answer[to : to + 1] == "\n" != output[at : at + 1]
        if lacks_break and at == len(output) == self.ends[turn] and self.trace.checker == "exact":
            return (self.place_at(at - 1), WRONG_SPACING) if self.is_first_turn(at - 1) else None
        return None

    def differ(self, at: int, to: int) -> bool:
        """Whether the checker would mind a difference here, past the first that it found."""
        got, wanted = self.output[at:], self.trace.answer[to:]
        if self.trace.checker == "exact" or (got[:1] + wanted[:1]).strip():
            return True
        ends_line = [not text.partition("\n")[0].strip() for text in (got, wanted)]
        return self.trace.checker in ("text", "lines") and ends_line[0] != ends_line[1]

    def of_piece(self, at: int, to: int, got: str, wanted: str) -> Blame:
        place = self.place_at(at) if got else 0
        own = self.quoted_in(self.statement_at(place))
        if got in WORD.findall(own):
            return self.of_own_word(at, got, wanted)
        if found := None if wanted.isspace() else self.of_missing(at, to, got, wanted):
            return found
        # print() and println() add blanks of their own, but those of a %s belong to its value.
        is_added = got.isspace() and not TEXT_VALUE.search(self.statement_at(place))
        if place and not got[-1].isalnum() and (got in own or is_added):
            return self.of_own_sign(at, to, got, wanted)
        return None
