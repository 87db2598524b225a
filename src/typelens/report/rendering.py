"""The templates, which alone write markup. All that they are given is escaped."""

from typing import Any

import jinja2

from typelens.export import printable

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("typelens.report"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters["printable"] = printable  # XML allows no control characters


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(**values)
