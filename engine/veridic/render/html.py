"""The report as one HTML file that loads nothing."""

import base64
import hashlib
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from veridic.render import wording
from veridic.render.summary import Summary
from veridic.render.text import visible
from veridic.render.view import QUOTES_IN_SIGHT, View, is_telling, moment, score, steps

TEMPLATES = Path(__file__).parent / "templates"


def write_report(view: View) -> bytes:
    return page("report.html", view=view)


def write_summary(summary: Summary) -> bytes:
    return page("summary.html", summary=summary)


def page(
    template: str, *folders: Path, styles: str = "", script: str = "", allow: str = "", **context: object
) -> bytes:
    """A whole page. Its policy lets nothing run or load but our own style and script, and what `allow` adds."""
    palette = "".join(f".{name}{{--ink:{look.colour};--tint:{look.tint}}}" for name, look in wording.LOOKS.items())
    styles = palette + _asset("report.css") + styles
    script = _asset("report.js") + script
    policy = (
        f"default-src 'none'; style-src {_source(styles)}; script-src {_source(script)}; "
        f"img-src data:; base-uri 'none'; form-action 'none'; {allow}"
    )
    assets = {"styles": Markup(styles), "script": Markup(script), "policy": policy.strip("; ")}
    return environment(*folders).get_template(template).render(**assets, **context).encode()


@cache
def environment(*folders: Path) -> jinja2.Environment:
    """The report's templates and components, with those of further folders."""
    made = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.globals.update(wording=wording, steps=steps, is_telling=is_telling, QUOTES_IN_SIGHT=QUOTES_IN_SIGHT)
    made.filters.update(score=score, moment=moment, grouped="{:,}".format)
    return made


@cache
def _asset(name: str) -> str:
    return (TEMPLATES / name).read_text(encoding="utf-8")


def _source(content: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"
