"""Writes the TypeScript form of each `*protocol.py` in `_views`: python -m tools.typescript"""

import ast
import json
import os
from pathlib import Path

ROOT = Path(__file__).parents[1]
VIEWS = ROOT / "sirtommy_widget/_views"
PROTOCOLS = sorted(VIEWS.rglob("*protocol.py"))
HEAD = "// Made from `_views/{}` by `python -m tools.typescript`. Do not edit.\n"
BASIC = {
    "str": "string",
    "int": "number",
    "float": "number",
    "bool": "boolean",
    "object": "unknown",
}


def type_of(node):
    match node:
        case ast.Constant(None):
            return "null"
        case ast.Constant(str(forward_reference)):
            return type_of(ast.parse(forward_reference, mode="eval").body)
        case ast.Name(name):
            return BASIC.get(name, name)
        case ast.BinOp(left, ast.BitOr(), right):
            return f"{type_of(left)} | {type_of(right)}"
        case ast.Subscript(ast.Name("Literal"), values):
            literals = [ast.literal_eval(value) for value in getattr(values, "elts", [values])]
            return " | ".join(map(json.dumps, literals))
        case ast.Subscript(ast.Name("NotRequired"), inner):
            return type_of(inner)
        case ast.Subscript(ast.Name("list"), item):
            return f"Array<{type_of(item)}>"
        case ast.Subscript(ast.Name("tuple"), ast.Tuple(items)):
            return f"[{', '.join(map(type_of, items))}]"
        case ast.Subscript(ast.Name("dict"), ast.Tuple([key, value])):
            return f"Record<{type_of(key)}, {type_of(value)}>"
    raise ValueError(f"no TypeScript form is known for {ast.unparse(node)}")


def target_of(path):
    folder = "link" if path.parent == VIEWS else path.parent.name
    return ROOT / "js/src" / folder / f"{path.stem}.ts"


def import_of(node, path):
    imported = path.parents[node.level - 1].joinpath(*node.module.split(".")).with_suffix(".py")
    target = Path(os.path.relpath(target_of(imported).with_suffix(""), target_of(path).parent))
    names = [f"{each.name} as {each.asname}" if each.asname else each.name for each in node.names]
    address = target.as_posix() if target.parts[0] == ".." else f"./{target}"
    return f'import type {{ {", ".join(names)} }} from "{address}";\n'


def typescript(path):
    source = path.read_text(encoding="utf-8")

    def comment(node, indent=""):
        text = source.splitlines()[node.lineno - 1].partition("  # ")[2]
        if isinstance(node, ast.ClassDef):
            text = ast.get_docstring(node)
        return f"{indent}/** {text} */\n" if text else ""

    def field(node):
        mark = "?" if ast.unparse(node.annotation).startswith("NotRequired") else ""
        return f"{comment(node, '  ')}  {node.target.id}{mark}: {type_of(node.annotation)};\n"

    parts = [HEAD.format(path.relative_to(VIEWS).as_posix())]
    for node in ast.parse(source).body:
        if isinstance(node, ast.ImportFrom) and node.level:
            parts.append(import_of(node, path))
        elif isinstance(node, ast.AnnAssign):
            parts.append(f"{comment(node)}export type {node.target.id} = {type_of(node.value)};\n")
        elif isinstance(node, ast.ClassDef):
            bases = ", ".join(base.id for base in node.bases)
            name = node.name if bases == "TypedDict" else f"{node.name} extends {bases}"
            fields = "".join(field(line) for line in node.body if isinstance(line, ast.AnnAssign))
            parts.append(f"{comment(node)}export interface {name} {{\n{fields}}}\n")
    return "\n".join(parts)


def main():
    for path in PROTOCOLS:
        target_of(path).parent.mkdir(exist_ok=True)
        target_of(path).write_text(typescript(path), encoding="utf-8")


if __name__ == "__main__":
    main()
