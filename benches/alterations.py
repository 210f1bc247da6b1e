"""Copies of grammars with one rule changed in each, for a hunt to find."""

import json
import random
import re
from collections.abc import Callable
from pathlib import Path

Rule = dict


def rename(holder: dict, key: str) -> bool:
    if not isinstance(holder.get(key), str):
        return False
    holder[key] = f"altered.{holder[key]}"
    return True


def scope(rule: Rule, _: random.Random) -> bool:
    return rename(rule, "name") or rename(rule, "contentName")


def capture(rule: Rule, chance: random.Random) -> bool:
    groups = [rule[key] for key in ["captures", "beginCaptures", "endCaptures"] if isinstance(rule.get(key), dict)]
    named = [group for own in groups for group in own.values() if isinstance(group, dict) and "name" in group]
    return bool(named) and rename(chance.choice(named), "name")


def word(rule: Rule, chance: random.Random) -> bool:
    """Misspells one word of the pattern, which is often one of a long list."""
    key = "match" if "match" in rule else "begin"
    words = list(re.finditer(r"(?<=[|(:])[A-Za-z_]{3,}(?=[|)])", rule[key]))
    if words:
        end = chance.choice(words).end()
        rule[key] = f"{rule[key][:end]}q{rule[key][end:]}"
    return bool(words)


def loosened(rule: Rule, chance: random.Random) -> bool:
    """Takes a word boundary or a short negative look-around from the pattern."""
    key = "match" if "match" in rule else "begin"
    guards = list(re.finditer(r"(?<!\\)(\\b|\(\?<?!(\\.|[^()\\])+\))(?![*+?{])", rule[key]))
    if guards:
        guard = chance.choice(guards)
        rule[key] = rule[key][: guard.start()] + rule[key][guard.end() :]
    return bool(guards)


def end(rule: Rule, _: random.Random) -> bool:
    if not rule.get("end"):
        return False
    rule["end"] = "(?!)"
    return True


def dropped(rule: Rule, _: random.Random) -> bool:
    rule["match" if "match" in rule else "begin"] = "(?!)"
    return True


# Each changes a rule in place, unless the rule has no such part.
KINDS: list[Callable[[Rule, random.Random], bool]] = [scope, capture, word, loosened, end, dropped]


def alter(file: Path, rules: list[str], chance: random.Random) -> tuple[str, str]:
    """Changes one of these rules in the grammar's file, and returns its name and the kind of change."""
    grammar = json.loads(file.read_text())
    for kind in chance.sample(KINDS, len(KINDS)):
        for name in chance.sample(rules, len(rules)):
            rule = grammar
            for key in name.split("#/", 1)[1].split("/"):
                rule = rule[int(key) if isinstance(rule, list) else key.replace("~1", "/").replace("~0", "~")]
            if kind(rule, chance):
                file.write_text(json.dumps(grammar))
                return name, kind.__name__
    raise ValueError(f"{file} has no rule to change")
