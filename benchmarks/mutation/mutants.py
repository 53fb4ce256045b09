"""Copies of a solver's source, each with one small change."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass

_OTHER_OPERATORS = {
    ast.Lt: [ast.LtE],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.Eq: [ast.LtE, ast.GtE],
    ast.NotEq: [ast.Lt, ast.Gt],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.BitOr: [ast.BitXor],
    ast.BitXor: [ast.BitOr],
}


@dataclass(frozen=True)
class Mutant:
    source: str
    change: str


def mutants_of(source: str) -> Iterator[Mutant]:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        for replacement in _replacements(node):
            # A deep copy takes the replacement for a copy of the node that it has made already.
            changed = copy.deepcopy(tree, {id(node): replacement})
            change = f"line {node.lineno}: `{ast.unparse(node)}` to `{ast.unparse(replacement)}`"
            yield Mutant(ast.unparse(changed), change)


def _replacements(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(left, [operator], right):
            for other in _OTHER_OPERATORS.get(type(operator), []):
                yield ast.Compare(left, [other()], right)
        case ast.BinOp(left, operator, right):
            for other in _OTHER_OPERATORS.get(type(operator), []):
                yield ast.BinOp(left, other(), right)
        case ast.BoolOp(values=values):
            yield from values
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield ast.Constant(value + 1)
            yield ast.Constant(value - 1)
        case ast.Name("min" | "max" as name):
            yield ast.Name("max" if name == "min" else "min")
        case ast.Continue():
            yield ast.Break()
        case ast.Expr(ast.Call() | ast.Yield()) | ast.AugAssign() | ast.Delete():
            yield ast.Pass()
        case ast.Assign([ast.Subscript()]):
            yield ast.Pass()
