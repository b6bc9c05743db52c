"""A syllabifier in a user's own file: a Python function, or hyphenation patterns."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

from srstylo.errors import SrstyloError


def from_file(spec: str) -> tuple[str, Callable[[str], Sequence[str]]]:
    """The name and the function that `FILE.py:function` or a pattern file's path stands for."""
    # From the right, because a Windows path has a colon of its own.
    file, _, function = spec.rpartition(":")
    is_python = file.lower().endswith(".py")
    path = Path(file if is_python else spec)
    if not path.is_file():
        raise SrstyloError(
            "{path}: there is no such file; check the path of the strategy", path=path
        )
    if is_python:
        return f"{path.name}:{function}", FileFunction(str(path), path.read_bytes(), function)
    if path.suffix.lower() == ".py":
        raise SrstyloError("{path}: say which function to use, as in {path}:my_function", path=path)
    from srstylo.syllables.patterns import HyphenationPatterns

    return path.name, HyphenationPatterns(path)


class FileFunction:
    """A function in a Python file. It travels to workers as source, for they lack the file."""

    def __init__(self, file_name: str, source: bytes, function_name: str) -> None:
        self.path, self.digest = file_name, f"{crc32(source):08x}"
        self._arguments = file_name, source, function_name
        module = ModuleType(f"srstylo_strategy_{Path(file_name).stem}")
        sys.modules[module.__name__] = module  # dataclasses look their module up
        try:
            exec(compile(source, file_name, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            raise SrstyloError(
                "{file_name}: it does not run: {error!r}", file_name=file_name, error=error
            ) from error
        self.__wrapped__: Any = getattr(module, function_name, None)
        if not callable(self.__wrapped__):
            raise SrstyloError(
                "{file_name}: it has no function '{function_name}'; check the name",
                file_name=file_name,
                function_name=function_name,
            )

    def __call__(self, word: str, **parameters: Any) -> Sequence[str]:
        return self.__wrapped__(word, **parameters)

    def __reduce__(self) -> tuple[type, tuple[str, bytes, str]]:
        return FileFunction, self._arguments
