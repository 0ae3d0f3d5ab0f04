"""The report as GitHub-flavoured Markdown."""

import html
import re
from collections.abc import Iterable

from veridic.render.outline import (
    Block,
    Chart,
    Heading,
    Paragraph,
    Quote,
    Runs,
    Table,
    Tree,
    report_blocks,
    summary_blocks,
)
from veridic.render.summary import Summary
from veridic.render.text import Run, one_line, visible
from veridic.render.view import View

# Beyond CommonMark: tables, strikethrough, mathematics, mentions, emoji codes and bare addresses.
_INLINE_MARKUP = re.compile(r"[\\`*_\[\]|~$@#{}]|:(?=//|[a-z][\w+-]*:)|(?<=\bwww)\.|!$", re.IGNORECASE)
_BLOCK_MARKUP = re.compile(r"^(\d*)([-+=.):])")
_WRAPPERS = {"": "", "muted": "", "code": "", "removed": "~~"}  # all other styles are bold
_BAR_WIDTH = 30


def write_report(view: View) -> bytes:
    return _write(report_blocks(view))


def write_summary(summary: Summary) -> bytes:
    return _write(summary_blocks(summary))


def _write(blocks: Iterable[Block]) -> bytes:
    return ("\n\n".join(map(_block, blocks)) + "\n").encode()


def _block(block: Block) -> str:
    match block:
        case Heading(level, runs):
            return f"{'#' * level} {_line([Run(run.text) for run in runs])}"
        case Paragraph(runs):
            return _line(runs)
        case Quote(runs, source):
            lines = [_start_of_line(line) for line in "".join(map(_run, runs)).strip("\n").split("\n")]
            lines += [f"— {_line([Run(source)])}"] if source else []
            return "  \n".join(f"> {line}" for line in lines)
        case Table(header, rows, _) if not header:
            return "\n".join(f"- {_line([name])}: {_line([value])}" for name, value in rows)
        case Table(header, rows, _):
            cells = [header, ["---"] * len(header), *([_line([cell]) for cell in row] for row in rows)]
            return "\n".join(f"| {' | '.join(row)} |" for row in cells)
        case Tree(items):
            return "\n".join(f"{'  ' * depth}- {_line(runs)}" for depth, runs in items)
        case Chart(bars):
            drawn = [
                (bar.label, f"{bar.count:,}", f"{bar.share:.0%}", "█" * round(bar.share * _BAR_WIDTH)) for bar in bars
            ]
            return _block(Table(("Verdict", "Count", "Share", "Chart"), [list(map(Run, row)) for row in drawn], ()))


def _line(runs: Runs) -> str:
    return _start_of_line("".join(_run(Run(one_line(run.text), run.style, run.link)) for run in runs).strip())


def _run(run: Run) -> str:
    text = _INLINE_MARKUP.sub(r"\\\g<0>", html.escape(visible(run.text), quote=False))
    if run.link:
        return f"[{text}]({run.link})"
    wrapper = _WRAPPERS.get(run.style, "**")
    return f"{wrapper}{text.strip()}{wrapper}" if wrapper and text.strip() else text


def _start_of_line(line: str) -> str:
    """Keeps a line from opening a list, a heading or a block of code."""
    text = line.lstrip(" \t")
    indent = "\N{NO-BREAK SPACE}" * len(line[: len(line) - len(text)].expandtabs(4))
    return indent + (text if re.match(r"\d+[-+=:]|\d+\.\d", text) else _BLOCK_MARKUP.sub(r"\1\\\2", text))
