"""Gives the package its description. An index such as PyPI cannot follow the README's own links.

A build on GitHub points them at the repository that it came from. Any other build leaves them out.
"""

import os
import re
from pathlib import Path

from hatchling.metadata.plugin.interface import MetadataHookInterface

_OWN_LINK = re.compile(r"(!?)\[([^\]]*)\]\((?!https?:)([^)]+)\)")


class Description(MetadataHookInterface):
    def update(self, metadata):
        repository, commit = map(os.environ.get, ("GITHUB_REPOSITORY", "GITHUB_SHA"))
        home = f"https://github.com/{repository}"

        def absolute(link):
            picture, words, path = link.groups()
            if not (repository and commit):
                return "" if picture else words
            return f"{picture}[{words}]({home}/{'raw' if picture else 'blob'}/{commit}/{path})"

        readme = Path(self.root, "README.md").read_text(encoding="utf-8")
        text = _OWN_LINK.sub(absolute, readme)
        metadata["readme"] = {"content-type": "text/markdown", "text": text}
        if repository and commit:
            metadata["urls"] = {"Source": home, "Changelog": f"{home}/blob/{commit}/CHANGELOG.md"}
