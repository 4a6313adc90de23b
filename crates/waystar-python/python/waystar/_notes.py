"""A reader's notes as warnings."""

import re
import warnings

from ._types import FilePath


def warn(path: FilePath, notes: list[str]) -> None:
    """Warns the caller of `load`, with keywords in place of the command's flags."""
    for note in notes:
        worded = re.sub(r"add --format (\S+)", r'pass format="\1"', note)
        worded = worded.replace("add --header", "pass header=True")
        warnings.warn(f"{path}: {worded}", stacklevel=3)
