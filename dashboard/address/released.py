"""Links made by version 0.1, which hold a choice's wording where today's hold its name."""

import json
from importlib.resources import files

# By kind of choice, each wording with its name.
_NAMES = json.loads(files(__package__).joinpath("released.json").read_text(encoding="utf-8"))
_KINDS = {
    **dict.fromkeys(("measure", "proxy", "against"), "columns"),
    **dict.fromkeys(("instances", "features"), "methods"),
    "table": "tables",
    "figure": "figures",
}
_NO_LONGER_NEEDED = "from"  # chose the corpus whose problems could be overlaid


def renamed(parameters: dict[str, list[str]]) -> dict[str, list[str]]:
    """The parameters as they are written today, without the empty ones."""
    return {
        name: [_NAMES.get(_KINDS.get(name), {}).get(word, word) for word in words if word]
        for name, words in parameters.items()
        if any(words) and name != _NO_LONGER_NEEDED
    }
