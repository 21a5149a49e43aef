"""Empty doubles for the parts of `course_lib` that know the answers to the course's exercises."""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import course_lib.checks
from course_lib.grading.run.reach import WITHHELD


class Library:
    """An importer of modules in which every name exists, does nothing, and counts its calls."""

    def __init__(self) -> None:
        self.uses, self.refuse_checks = 0, False
        self.borrowed = 0
        """The uses that could compute an answer: drawing a tree is not one."""
        self.passed: set[str] = set()

    def install(self) -> None:
        library = self

        class Exercise:
            """The grader does the checking, from outside."""

            def __init__(self, *_: object) -> None:
                pass

            def check(self, *_: str) -> None:
                if library.refuse_checks:
                    raise RuntimeError("check vuole nomi scritti per esteso, in una riga a sé")

            check_hidden = summary = check

            def ready(self, *names: str) -> bool:
                return library.passed.issuperset(names)

        vars(course_lib.checks)["Exercise"] = Exercise
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if not name.startswith(WITHHELD):
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Double(spec.name, self)

    def exec_module(self, module: ModuleType) -> None:
        pass


class _Double(ModuleType):
    def __init__(self, name: str, library: Library) -> None:
        super().__init__(name)
        self._library = library

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return _Double(f"{self.__name__}.{name}", self._library)

    def __call__(self, *_: object, **__: object) -> "_Double":
        self._library.uses += 1
        self._library.borrowed += not self.__name__.startswith("course_lib.display")
        return self

    def __repr__(self) -> str:
        return "(durante la correzione questa parte di course_lib non viene eseguita)"
