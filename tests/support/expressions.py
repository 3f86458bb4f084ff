"""Finding the project's regular expressions, and text on which one takes more than linear time."""

import ast
import importlib
import re
import re._parser as syntax
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGES = ("bot", "handlers", "coach", "store", "domain")
_FUNCTIONS = {"compile": 1, "search": 2, "match": 2, "fullmatch": 2, "findall": 2, "finditer": 2, "split": 3, "sub": 4}
_ANCHORED = {"match", "fullmatch"}
_CANDIDATES = " a1,\n中A.-'\"(*_"
_SHORT, _LONG = 500, 4000  # eight times the text: eight times the work if linear, 64 if quadratic
_MOST_GROWTH = 28
_NOTICEABLE_S = 0.002


@dataclass(frozen=True)
class Expression:
    where: str
    pattern: re.Pattern
    methods: frozenset  # `finditer` stands for every method that tries each position

    def cost_s(self, text):
        started = time.thread_time()
        for method in self.methods:
            found = getattr(self.pattern, method)(text)
            if method == "finditer":
                sum(1 for _ in found)
        return time.thread_time() - started


def project_expressions():
    """Those that a module holds, at any depth, and those written out in a call of `re`."""
    sources = {path: path.read_text("utf-8") for name in PACKAGES for path in (ROOT / name).rglob("*.py")}
    trees = {path: ast.parse(source) for path, source in sources.items() if "import re\n" in source}
    found = {}
    for path, tree in sorted(trees.items()):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        names = vars(importlib.import_module(name))
        for expression in (*_held(name, names, tree), *_written_out(name, names, tree)):
            found.setdefault((expression.pattern, expression.methods), expression)
    return list(found.values())


def slow_text(expression):
    """A start, a piece to repeat and an end that make the expression slow, or None."""
    for start, piece in _pumps(syntax.parse(expression.pattern.pattern, expression.pattern.flags)):
        for end in ("\0", ""):
            if _grows_too_fast(expression, start, piece, end):
                return start, piece, end
    return None


def _grows_too_fast(expression, start, piece, end):
    """By processor time, and the least of several tries, so that a busy machine changes nothing."""
    for count in (10, 15, 20, 25, 30, 40):  # an exponential one would never finish the longer texts
        if all(expression.cost_s(start + piece * count + end) > 5 * _NOTICEABLE_S for _ in range(3)):
            return True
    short, long = (start + piece * max(length // len(piece), 1) + end for length in (_SHORT, _LONG))
    short_s = min(expression.cost_s(short) for _ in range(2))
    if short_s > 25 * _NOTICEABLE_S:  # nor would a cubic one
        return True
    return all(expression.cost_s(long) > max(_NOTICEABLE_S, _MOST_GROWTH * short_s) for _ in range(3))


def _held(module, names, tree):
    assigned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    for name in sorted(assigned & names.keys()):
        if patterns := list(_patterns_in(names[name])):
            methods = _methods_called(name, tree)
            yield from (Expression(f"{module}.{name}", pattern, methods) for pattern in patterns)


def _methods_called(name, tree):
    """On that name, or on the variables of a loop over it. One that is used in some other way may be searched for."""
    names = {name}
    for copy in ast.walk(tree):
        if isinstance(copy, ast.Assign) and isinstance(copy.value, ast.Tuple | ast.List) and name in _names_in(copy):
            names |= _names_in(copy.targets[0])
    for loop in ast.walk(tree):
        if isinstance(loop, ast.For | ast.comprehension) and names & _names_in(loop.iter):
            names |= _names_in(loop.target)
    attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute) and node.attr in _FUNCTIONS]
    called = {node.attr for node in attributes if names & _names_in(node.value)}
    return frozenset(method if method in _ANCHORED else "finditer" for method in called or {"search"})


def _names_in(tree):
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _patterns_in(value, depth=4):
    if isinstance(value, re.Pattern) and isinstance(value.pattern, str):
        yield value
    elif depth and isinstance(value, dict):
        yield from _patterns_in([*value, *value.values()], depth - 1)
    elif depth and isinstance(value, list | tuple):
        for item in value:
            yield from _patterns_in(item, depth - 1)
    elif depth and hasattr(type(value), "__dataclass_fields__"):
        yield from _patterns_in([getattr(value, name, None) for name in value.__dataclass_fields__], depth - 1)


class _Names(dict):
    def __missing__(self, name):
        return "x"  # a local variable, such as a word put into the expression


def _written_out(module, names, tree):
    at_import = {node for top in tree.body if isinstance(top, ast.Assign | ast.AnnAssign) for node in ast.walk(top)}
    for call in ast.walk(tree):
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.args):
            continue
        method = call.func.attr
        if getattr(call.func.value, "id", "") != "re" or method not in _FUNCTIONS:
            continue
        if method == "compile" and call in at_import:
            continue
        flags = [*call.args[_FUNCTIONS[method] :], *(given.value for given in call.keywords if given.arg == "flags")]
        try:
            pattern = re.compile(*(eval(ast.unparse(node), {}, _Names(names)) for node in (call.args[0], *flags)))
        except (AttributeError, KeyError, TypeError, re.error):
            continue  # built from more than plain variables
        if isinstance(pattern.pattern, str):
            yield Expression(
                f"{module}:{call.lineno}", pattern, frozenset({method if method in _ANCHORED else "finditer"})
            )


def _pumps(tree):
    """For each unbounded repeat: text that leads to it, and pieces that it takes."""
    found = {}

    def walk(nodes, before):
        for kind, value in nodes:
            if kind.name.endswith("_REPEAT"):
                if value[1] > 200:
                    for piece in _samples(value[2])[:6]:
                        pumps = [(before, piece), ("", piece), ("", before + piece), ("", before), ("a", piece)]
                        found.update(dict.fromkeys(pump for pump in pumps if pump[1]))
                walk(value[2], before)
            else:
                for inner in _parts(kind, value):
                    walk(inner, before)
            before += _samples([(kind, value)])[0]

    walk(tree, "")
    return list(found)


def _parts(kind, value):
    match kind.name:
        case "BRANCH":
            return value[1]
        case "SUBPATTERN" | "ASSERT" | "ASSERT_NOT":
            return [value[-1]]
        case "ATOMIC_GROUP":
            return [value]
    return []


def _samples(nodes):
    """A few texts that the nodes match, the plainest first."""
    choices = [_samples_of_node(kind, value) or [""] for kind, value in nodes]
    most = max(map(len, choices), default=1)
    return list(dict.fromkeys("".join(texts[n % len(texts)] for texts in choices) for n in range(min(most, 6))))


def _samples_of_node(kind, value):
    if kind.name == "LITERAL":
        return [chr(value)]
    if kind.name in ("IN", "ANY", "NOT_LITERAL"):
        one = re._compiler.compile(syntax.SubPattern(syntax.State(), [(kind, value)]), re.UNICODE)
        listed = [item for item in value if item[0].name in ("LITERAL", "RANGE")] if kind.name == "IN" else []
        own = [chr(code if isinstance(code, int) else code[0]) for _, code in listed]
        return [character for character in dict.fromkeys([*_CANDIDATES, *own]) if one.match(character)]
    if kind.name.endswith("_REPEAT"):
        inner = _samples(value[2])
        return [text * value[0] for text in inner] if value[0] else ["", *inner]
    if kind.name == "ASSERT_NOT" or (kind.name == "ASSERT" and value[0] > 0):  # what it looks behind for is written
        return [""]
    return [text for part in _parts(kind, value) for text in _samples(part)]
