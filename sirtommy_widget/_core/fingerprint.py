"""Tells whether a user's function, or anything that it uses, has changed, without calling it."""

import ast
import dis
import functools
import gc
import hashlib
import itertools
import linecache
import marshal
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from types import BuiltinFunctionType, CodeType, FunctionType, GeneratorType, ModuleType
from typing import Any

from .strategy import is_users_file, names_used

Definition = ast.FunctionDef | ast.Lambda

_SINGLE_VALUES = (type(None), bool, int, float, complex, str, bytes)
# The state of their objects changes all the time, and decides no move.
_MACHINERY = {"IPython", "_io", "asyncio", "comm", "ipykernel", "logging", "threading", "zmq"}


def fingerprint(function: object) -> bytes:
    """A digest of a function's code and of all that it uses, which is the same in any process.

    The state of `random` and `numpy.random` is left out, and so is the inside of a library.
    """
    return _Walk(function).digest.digest()


def portable_fingerprint(function: object) -> bytes:
    """A fingerprint that is the same in any version of Python, since it reads the source."""
    return _Walk(function, by_source=True).digest.digest()


def source_of(function: FunctionType) -> Definition | None:
    code = function.__code__
    text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    found = [
        node
        for node in _definitions(text)
        if getattr(node, "name", "<lambda>") == code.co_name
        and min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        == code.co_firstlineno
    ]
    if len(found) > 1:  # Of several lambdas on one line, it is the smallest that holds the code.
        spots = [
            (line, column)
            for line, _, column, end in code.co_positions()
            if line and column is not None and end
        ]
        found = [node for node in found if all(_holds(node.body, spot) for spot in spots)]  # type: ignore[arg-type]
    return found[-1] if found else None


def libraries_used(function: object) -> set[str]:
    """The names of the modules that a function reaches, not counting the user's own."""
    return _Walk(function).libraries


class _Walk:
    def __init__(self, root: object, *, by_source: bool = False) -> None:
        self._by_source = by_source
        self.digest = hashlib.sha256()
        self.libraries: set[str] = set()
        self._seen: dict[int, tuple[int, object]] = {}  # holds each object, so no id is reused
        self._modules: list[ModuleType] = []
        self._names: set[str] = set()
        self._visit(root)
        # Of the user's own modules, only the attributes that some code names are in use.
        followed: set[tuple[int, str]] = set()
        while attributes := [
            (place, name)
            for place, module in enumerate(self._modules)
            for name in sorted(self._names & vars(module).keys())
            if (place, name) not in followed
        ]:
            followed.update(attributes)
            self._visit([(name, vars(self._modules[at]).get(name)) for at, name in attributes])

    def _visit(self, root: object) -> None:
        waiting = [root]
        while waiting:
            value = waiting.pop()
            if plain := _as_plain_data(value):
                self.digest.update(plain)
            elif id(value) in self._seen:
                self.digest.update(b"again %d;" % self._seen[id(value)][0])
            else:
                if type(value) is not tuple:  # Equal tuples may or may not be one object.
                    self._seen[id(value)] = len(self._seen), value
                parts: list[object] = []
                with suppress(Exception):  # an object that hides its state counts by its type
                    parts.extend(self._parts(value))
                self.digest.update(f"{type(value).__name__} {len(parts)};".encode())
                waiting += parts

    def _parts(self, value: Any) -> Iterator[object]:
        kind = type(value)
        if kind in (list, tuple):
            yield from value
        elif kind is dict:
            yield from value.items()
        elif kind in (set, frozenset):
            yield from sorted(value, key=fingerprint)
        elif kind is FunctionType:
            yield from self._function_parts(value)
        elif isinstance(value, ModuleType):
            yield value.__name__
            if _is_users(value):
                self._modules.append(value)
            else:
                self.libraries.add(value.__name__)
        elif isinstance(value, type):
            yield value.__name__
            if _is_users(sys.modules.get(value.__module__)):
                yield value.__bases__
                yield from sorted(filter(_is_written_by_hand, vars(value).items()))
            else:
                self.libraries.add(value.__module__)
        elif kind is GeneratorType:
            yield from (_code_data(value.gi_code), value.gi_frame.f_lasti)
            yield dict(value.gi_frame.f_locals)
            self.libraries.add("<unknown>")
        elif kind is functools.partial:
            yield from (value.func, value.args, value.keywords, vars(value))
        elif isinstance(value, property):
            yield value.fget
        elif isinstance(value, functools.cached_property):
            yield value.func
        elif hasattr(kind, "__func__"):  # a method of any sort
            yield from (value.__func__, getattr(value, "__self__", None))
        else:
            yield kind
            if isinstance(value, BuiltinFunctionType) and value.__module__:
                self.libraries.add(value.__module__)
            if kind.__module__.partition(".")[0] not in _MACHINERY and not _is_shared(value):
                yield from _state(value)

    def _function_parts(self, function: FunctionType) -> Iterator[object]:
        code = function.__code__
        yield from (function.__defaults__, function.__kwdefaults__, vars(function))
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # not set yet
                yield cell.cell_contents
        # A worker's copy of a function keeps its module's file, but may lose its code's.
        is_users = is_users_file(function.__globals__.get("__file__") or code.co_filename)
        # A shipped worksheet is run as a script, and counts as a user's code.
        is_a_script = self._by_source and not function.__globals__.get("__spec__")
        if not (is_users or is_a_script):
            yield code.co_qualname
            self.libraries.add(function.__globals__.get("__name__", ""))
            return
        source = source_of(function) if self._by_source else None
        yield _source_data(source) if source else _code_data(code)
        self._names |= names_used(code)
        for name in _arguments_of(code, ("LOAD_GLOBAL", "LOAD_NAME")):
            if name in function.__globals__:
                yield from (name, function.__globals__[name])
            elif name in ("eval", "exec", "globals", "__import__"):
                self.libraries.add("<unknown>")
        for name in _arguments_of(code, ("IMPORT_NAME",)):
            if name in sys.modules and _is_users(sys.modules[name]):
                yield sys.modules[name]
            else:
                self.libraries.add(name)


def _as_plain_data(value: object) -> bytes | None:
    """Marshal is quick for a large table, and its version 2 ignores which objects are shared."""
    if type(value) in (*_SINGLE_VALUES, list, tuple, dict, set, frozenset):
        with suppress(ValueError):
            return marshal.dumps(value, 2)  # type: ignore[arg-type]
    return None


def _state(value: Any) -> Iterator[object]:
    """What a pickle would hold, or else the object's attributes."""
    try:
        with warnings.catch_warnings(action="ignore"):  # `itertools` warns when it is pickled
            recipe = value.__reduce_ex__(4)
    except Exception:
        recipe = ""
        if type(value).__module__ == "itertools":  # from Python 3.14 these cannot be pickled
            yield repr(value) if type(value) is itertools.count else gc.get_referents(value)
    if isinstance(recipe, str):  # only a name, as for a function under `functools.cache`
        yield from (recipe, getattr(value, "__dict__", None))
        return
    yield from recipe[1:3]
    yield from (list(items) for items in recipe[3:5] if items is not None)


def _is_shared(value: object) -> bool:
    """Whether it is the generator behind `random.choice` or `numpy.random.choice`."""
    modules = (sys.modules[name] for name in ("random", "numpy.random") if name in sys.modules)
    return any(value is module.choice.__self__ for module in modules)


def _is_users(module: ModuleType | None) -> bool:
    if module is None or module.__name__ == "__main__":
        return True
    file = vars(module).get("__file__")
    return is_users_file(file) if file else module.__name__ not in sys.stdlib_module_names


def _is_written_by_hand(attribute: tuple[str, object]) -> bool:
    name, value = attribute
    if name.startswith("__annotate"):  # from Python 3.14, and it holds the class's line number
        return False
    return isinstance(value, FunctionType) or not name.startswith(("__", "_abc_"))


@functools.lru_cache(maxsize=8)
def _definitions(text: str) -> list[Definition]:
    try:
        return [node for node in ast.walk(ast.parse(text)) if isinstance(node, Definition)]
    except SyntaxError:
        return []


def _holds(node: ast.expr, spot: tuple[int, int]) -> bool:
    return (node.lineno, node.col_offset) <= spot < (node.end_lineno or 0, node.end_col_offset or 0)


def _source_data(node: object) -> object:
    """The syntax tree without its empty fields, since each version of Python adds some."""
    if isinstance(node, list):
        return list(map(_source_data, node))
    if not isinstance(node, ast.AST):
        return repr(node)
    fields = [(name, it) for name, it in ast.iter_fields(node) if it is not None and it != []]
    return type(node).__name__, [(name, _source_data(it)) for name, it in fields]


def _inner_code(code: CodeType) -> Iterable[CodeType]:
    return (constant for constant in code.co_consts if isinstance(constant, CodeType))


def _code_data(code: CodeType) -> object:
    """The code without its file and lines, which change whenever a cell is run again."""
    constants = [_code_data(each) if type(each) is CodeType else each for each in code.co_consts]
    return code.co_code, code.co_exceptiontable, code.co_names, code.co_varnames, constants


@functools.lru_cache(maxsize=1024)
def _arguments_of(code: CodeType, operations: tuple[str, ...]) -> list[str]:
    names = {each.argval for each in dis.get_instructions(code) if each.opname in operations}
    return sorted(names.union(*(_arguments_of(each, operations) for each in _inner_code(code))))
