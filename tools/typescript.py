"""Writes `protocol.ts` from `protocol.py`: python -m tools.typescript"""

import ast
import json

from tests.support import ROOT

PYTHON = ROOT / "sirtommy_widget/_link/protocol.py"
TYPESCRIPT = ROOT / "js/src/link/protocol.ts"
HEAD = "// Made from `_link/protocol.py` by `python -m tools.typescript`. Do not edit.\n"
BASIC = {"str": "string", "int": "number", "float": "number", "bool": "boolean"}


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


def typescript():
    source = PYTHON.read_text(encoding="utf-8")

    def comment(node, indent=""):
        text = source.splitlines()[node.lineno - 1].partition("  # ")[2]
        if isinstance(node, ast.ClassDef):
            text = ast.get_docstring(node)
        return f"{indent}/** {text} */\n" if text else ""

    def field(node):
        mark = "?" if ast.unparse(node.annotation).startswith("NotRequired") else ""
        return f"{comment(node, '  ')}  {node.target.id}{mark}: {type_of(node.annotation)};\n"

    parts = [HEAD]
    for node in ast.parse(source).body:
        if isinstance(node, ast.AnnAssign):
            parts.append(f"{comment(node)}export type {node.target.id} = {type_of(node.value)};\n")
        elif isinstance(node, ast.ClassDef):
            (base,) = node.bases
            name = node.name if base.id == "TypedDict" else f"{node.name} extends {base.id}"
            fields = "".join(field(line) for line in node.body if isinstance(line, ast.AnnAssign))
            parts.append(f"{comment(node)}export interface {name} {{\n{fields}}}\n")
    return "\n".join(parts)


if __name__ == "__main__":
    TYPESCRIPT.write_text(typescript(), encoding="utf-8")
