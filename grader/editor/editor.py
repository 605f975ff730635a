"""Answers one question of the repair search: `editor.py QUESTION`, with JSON in and out."""

import base64
import json
import sys
from collections import Counter
from typing import Any, Dict, List, Tuple

from edits import Edit, Edits, Rule
from printed_text import Reading, Trace
from sources import LINES_IN_FILE, Source, Terms
from switching import Switch

# In bytes: what a compiler gets to read, and what one variable of the environment can hold.
ROOM_FOR_SHORT_COPIES = 40_000
ROOM_FOR_LONG_COPIES = 16_000
LONG_COPY = 160
MOST_TRIES = 3
# Each sort of mistake whose repair passes adds to its line's claim.
WEIGHT_OF_RANK = {1: 9, 2: 3, 3: 1}
LEAST_CLAIM = 3


def as_bytes(value: Any) -> Any:
    """The judge's encoding, with one character for each byte of a text."""
    if isinstance(value, str):
        return value.encode().decode("latin-1")
    if isinstance(value, dict) and "base64" in value:
        return base64.b64decode(value["base64"]).decode("latin-1")
    if isinstance(value, dict):
        return {key: as_bytes(item) for key, item in value.items()}
    return list(map(as_bytes, value)) if isinstance(value, list) else value


def as_json(value: Any) -> Any:
    if isinstance(value, str):
        return {"base64": base64.b64encode(value.encode("latin-1")).decode()}
    return list(map(as_json, value)) if isinstance(value, (list, tuple)) else value


def behind_switches(sources: List[Source], edits: List[Edit]) -> Tuple[List[Edit], List[str]]:
    """An edit that no slot holds, as of a global constant, gets no key."""
    switches: List[Switch] = []
    for source in sources:
        switches.append(Switch(source, 1 + sum(len(each.slots) for each in switches)))
    room = [ROOM_FOR_SHORT_COPIES, ROOM_FOR_LONG_COPIES]
    kept = []
    for edit in edits:
        slot = switches[edit.file].slot_of(edit)
        if slot is None:
            kept.append(edit)
            continue
        copy = switches[edit.file].copy_of(slot, edit)
        if copy is None or room[len(copy) > LONG_COPY] < len(copy):
            continue
        room[len(copy) > LONG_COPY] -= len(copy)
        kept.append(edit._replace(key=f"{slot.number}:{len(slot.copies)}"))
        slot.copies.append(copy)
    return kept, [each.text() for each in switches]


def rules_for(purpose: str, rules: List[Rule]) -> List[Rule]:
    if purpose == "repairs":
        return [rule for rule in rules if "rank" in rule]
    # A mutant has one change.
    singles = ({key: rule[key] for key in rule if key != "repeated"} for rule in rules)
    return [rule for rule in singles if "mutant" in rule]


def list_edits(sources: List[Source], rules: List[Rule]) -> Tuple[List[Edit], List[str]]:
    """The likeliest edits first, and the sources to build for trying them."""
    edits = [edit for source in sources for edit in Edits(source).of(rules)]
    edits = sorted(edits, key=lambda edit: edit.rank)[: int(sources[0].terms.text("most"))]
    if sources[0].terms.text("switch"):
        return behind_switches(sources, edits)
    # An interpreter is given the edit itself.
    return [
        e._replace(key=f"{e.file}:{e.start}:{e.end}:{e.text.encode('latin-1').hex()}")
        for e in edits
        if len(e.text) <= LONG_COPY
    ], [source.text for source in sources]


def likeliest(passing: List[Edit], blamed: Tuple[int, int]) -> List[Edit]:
    """The repairs of one line, if its claim is twice that of any other."""
    claims: Dict[Tuple[int, int], int] = Counter()
    for file, line, rank, _ in {(e.file, e.line, e.rank, e.mistake) for e in passing}:
        claims[file, line] += WEIGHT_OF_RANK.get(rank, 0)
    if not claims:
        return []
    best = blamed if blamed in claims else max(claims, key=lambda line: claims[line])
    rival = max((claim for line, claim in claims.items() if line != best), default=0)
    if best != blamed and claims[best] < max(2 * rival, LEAST_CLAIM):
        return []
    return [edit for edit in passing if (edit.file, edit.line) == best][:MOST_TRIES]


def advise(sources: List[Source], passing: List[Edit], trace: Any) -> Tuple[List[Edit], Any]:
    """The repairs to confirm, and the statement whose text is at fault."""
    blame = Reading(sources, Trace(*trace)).blame() if trace else None
    place, words = blame or (0, ("", ""))
    blamed = divmod(place, LINES_IN_FILE)
    return likeliest(passing, blamed), [*blamed, *words] if place else None


def main() -> None:
    (terms, rules), texts, passing, trace = as_bytes(json.loads(sys.stdin.buffer.read()))
    shared = Terms(terms)
    sources = [Source(shared, text, number) for number, text in enumerate(texts)]
    answer: Any
    if sys.argv[1] == "advice":
        answer = advise(sources, [Edit(*edit) for edit in passing], trace)
    else:
        answer = list_edits(sources, rules_for(sys.argv[1], rules))
    sys.stdout.write(json.dumps(as_json(answer)))


if __name__ == "__main__":
    main()
