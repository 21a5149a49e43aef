"""How the course writes HTML: every value is escaped, and whole pages extend `page.html`."""

from collections.abc import Callable, Mapping
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader


class Templates:
    """A package's `templates/` folder, with the filters and the constants that it uses."""

    def __init__(
        self, package: str, filters: Mapping[str, Callable[..., Any]], constants: Mapping[str, Any]
    ) -> None:
        loader = ChoiceLoader([PackageLoader(package), PackageLoader("course_lib")])
        self._jinja = Environment(
            loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True
        )
        self._jinja.filters.update(filters)
        self._jinja.globals.update(constants)

    def page(self, template: str, **context: Any) -> str:
        return self._jinja.get_template(template).render(context)

    def macro(self, template: str, name: str, *arguments: Any) -> str:
        return str(getattr(self._jinja.get_template(template).module, name)(*arguments))
