"""Splits a path into folder, name and suffix. pathlib would take a tenth of the time that a big vault is read in."""


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def suffix_of(path: str) -> str:
    """Return the file's suffix in lower case, with its dot."""
    stem, _, suffix = name_of(path).rpartition(".")
    return f".{suffix.lower()}" if stem and suffix else ""
