"""The names that a script may import, which every later release keeps.

Keep a release's with:

    manage.py shell -c "from tests.releases.names import keep; keep('VERSION')"
"""

import ast
import inspect
import json
from importlib import import_module

from tests.releases.keep_site import FOLDER, write
from tests.servers import ROOT

PUBLIC_MODULES = (
    "*/rules.py",
    "*/rules/**/*.py",
    "battles/*/rules/**/*.py",
    "battles/engine.py",
    "battles/grid.py",
    "battles/monkeys/preview.py",
    "core/errors.py",
    "roster/sources.py",
    *(f"rulebooks/{name}.py" for name in ("catalogue", "edits", "files", "starter")),
    "*/models.py",
    "*/writer.py",
)


def keep(version):
    paths = sorted(path for pattern in PUBLIC_MODULES for path in ROOT.glob(pattern))
    names = {}
    for path in paths:
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        for name in defined_in(ast.parse(path.read_text())):
            names[f"{module}:{name}"] = parameters(find(f"{module}:{name}"))
    write(FOLDER / f"{version}-names.json.gz", json.dumps(names).encode())


def defined_in(tree):
    for node in tree.body:
        names = []
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(tree, ast.Module):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = [n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)]
        for name in (name for name in names if not name.startswith("_") and name != "Meta"):
            yield name
            if isinstance(node, ast.ClassDef):
                yield from (f"{name}.{member}" for member in defined_in(node))


def find(path):
    module, _, names = path.partition(":")
    found = import_module(module)
    for name in names.split("."):
        found = getattr(found, name)
    return found


def parameters(value):
    """Each one's name, whether it can be given by position, and whether it can be left out."""
    if not (inspect.isfunction(value) or inspect.isclass(value)):
        return []
    return [
        [name, each.kind != each.KEYWORD_ONLY, each.default is not each.empty]
        for name, each in inspect.signature(value).parameters.items()
    ]
