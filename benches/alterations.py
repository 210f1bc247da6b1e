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


def capture(rule: Rule, rng: random.Random) -> bool:
    groups = [rule[key] for key in ["captures", "beginCaptures", "endCaptures"] if isinstance(rule.get(key), dict)]
    named = [group for own in groups for group in own.values() if isinstance(group, dict) and "name" in group]
    return bool(named) and rename(rng.choice(named), "name")


def word(rule: Rule, rng: random.Random) -> bool:
    """Misspells one of the alternative words in the pattern, such as a keyword in a list."""
    key = "match" if "match" in rule else "begin"
    words = list(re.finditer(r"(?<=[|(:])[A-Za-z_]{3,}(?=[|)])", rule[key]))
    if words:
        end = rng.choice(words).end()
        rule[key] = f"{rule[key][:end]}q{rule[key][end:]}"
    return bool(words)


def loosened(rule: Rule, rng: random.Random) -> bool:
    """Removes a word boundary or a short negative look-around from the pattern."""
    key = "match" if "match" in rule else "begin"
    guards = list(re.finditer(r"(?<!\\)(\\b|\(\?<?!(\\.|[^()\\])+\))(?![*+?{])", rule[key]))
    if guards:
        guard = rng.choice(guards)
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


# Each function changes a rule in place, and returns False if the rule has nothing for it to change.
KINDS: list[Callable[[Rule, random.Random], bool]] = [scope, capture, word, loosened, end, dropped]


def alter(file: Path, rules: list[str], rng: random.Random) -> tuple[str, str]:
    """Changes one of these rules in the grammar's file, and returns its name and the kind of change."""
    grammar = json.loads(file.read_text())
    for kind in rng.sample(KINDS, len(KINDS)):
        for name in rng.sample(rules, len(rules)):
            rule = grammar
            for key in name.split("#/", 1)[1].split("/"):
                rule = rule[int(key) if isinstance(rule, list) else key.replace("~1", "/").replace("~0", "~")]
            if kind(rule, rng):
                file.write_text(json.dumps(grammar))
                return name, kind.__name__
    raise ValueError(f"{file} has no rule to change")
