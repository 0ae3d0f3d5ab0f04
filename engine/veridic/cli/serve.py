"""`veridic serve`: the HTTP service and the rule workbench."""

import gc

import click

from veridic.cli.options import checking_options
from veridic.settings import Settings


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but a loopback address needs a token.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free port.")
@click.option("--token", envvar="VERIDIC_TOKEN", help="Better set in VERIDIC_TOKEN, which other users cannot see.")
@click.option("--allow-host", metavar="NAME", multiple=True, help="Another name that clients use. Repeatable.")
@click.option("--queue", type=click.IntRange(0), metavar="N", help="Requests that may wait. Default: 64.")
@click.option("--max-body", type=click.IntRange(1), metavar="MB", help="The largest request. Default: 8.")
@checking_options
def serve(
    host: str,
    port: int,
    token: str | None,
    allow_host: tuple[str, ...],
    queue: int | None,
    max_body: int | None,
    settings: Settings,
) -> None:
    """Keep the models warm behind POST /v1/check and /v1/ask.

    The rule workbench is at /, and the API's description at /docs. Ctrl-C or SIGTERM stops the service once it has
    answered the requests that it holds.
    """
    from veridic.checker import Checker
    from veridic.service import server
    from veridic.service.access import Access
    from veridic.service.app import create_app
    from veridic.service.intake import Limits

    access = Access(host, token, allow_host)
    given = {"queue": queue, "body_bytes": max_body and max_body * 1_000_000}
    limits = Limits(**{name: value for name, value in given.items() if value is not None})
    with server.bind(host, port) as listener:
        checker = Checker(settings)
        checker.warm_up()
        # Or the collector would walk the models' objects now and then, in the middle of a request.
        gc.freeze()
        running = server.make_server(create_app(checker, access, limits))
        server.stop_on_signals(running)
        address = server.address(listener)
        click.echo(f"Serving on {address} (workbench), {address}/docs (API). Ctrl-C stops it.", err=True)
        running.run([listener])
    click.echo("Stopped.", err=True)
