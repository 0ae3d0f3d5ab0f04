"""The routes."""

from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from veridic.audit.log import LogError
from veridic.cases import check_case, parse_case
from veridic.errors import InputError, ModelError, RuleError, VeridicError, unexpected
from veridic.render import render
from veridic.service import openapi
from veridic.service.access import DOCS_ASSETS, Access, Guard, error_response
from veridic.service.intake import Limits, Line, check_length, read_json
from veridic.service.workbench import Workbench, parse_trial
from veridic.version import __version__

if TYPE_CHECKING:
    from veridic.checker import Checker


class Format(StrEnum):
    json = "json"
    html = "html"
    pdf = "pdf"
    markdown = "markdown"
    text = "text"


_MEDIA_TYPES = {"json": "application/json", "pdf": "application/pdf"}
_CONTEXT = "Ines Varga was born in Porto. She won the Corvin Medal in 1971."
_CHECK = openapi.operation({"id": "a1", "answer": "Ines Varga won the Corvin Medal in 1975.", "contexts": [_CONTEXT]})
_ASK = openapi.operation({"id": "q1", "question": "Where was Ines Varga born?", "contexts": [_CONTEXT]})


def create_app(checker: "Checker", access: Access | None = None, limits: Limits | None = None) -> FastAPI:
    access, limits = access or Access(), limits or Limits()
    app = FastAPIOffline(
        title="Veridic",
        version=__version__,
        description="Checks a language model's answer against documents and rules. The workbench is at [/](./).",
        redoc_url=None,
        static_url=DOCS_ASSETS,
        swagger_ui_parameters={"validatorUrl": None, "defaultModelsExpandDepth": 0},
    )
    app.add_middleware(Guard, access=access)
    for kind in (HTTPException, RequestValidationError, ClientDisconnect, VeridicError, Exception):
        app.add_exception_handler(kind, _failure)
    app.openapi = cache(lambda: openapi.describe(app, bool(access.token)))  # type: ignore[method-assign]
    line = Line(limits.queue)
    workbench = Workbench(checker)

    async def report_on(request: Request, format: Format, drafting: bool) -> Response:
        case = parse_case(await read_json(request, limits))
        check_length(limits, case.answer, case.question)
        if drafting and case.answer is not None:
            raise InputError('/v1/ask takes a "question" and drafts its answer. Send an "answer" to /v1/check.')

        def job() -> bytes:
            report = check_case(checker, case)
            return report.to_json().encode() if format is Format.json else render(report, format.value)

        media_type = _MEDIA_TYPES.get(format, "text/plain" if format is Format.text else f"text/{format}")
        return Response(await line.run(request, job), media_type=media_type)

    @app.post("/v1/check", operation_id="check", openapi_extra=_CHECK, responses={422: {}})
    async def check(request: Request, format: Format = Format.json) -> Response:
        """Checks one case against its own contexts, and the service's sources and rules."""
        return await report_on(request, format, drafting=False)

    @app.post("/v1/ask", operation_id="ask", openapi_extra=_ASK, responses={422: {}})
    async def ask(request: Request, format: Format = Format.json) -> Response:
        """Drafts an answer to the question from the evidence, then checks it."""
        return await report_on(request, format, drafting=True)

    @app.get("/health", operation_id="health")
    async def health() -> dict[str, str | int]:
        """Answers at once, even during a check. `requests` counts those that are running or waiting."""
        return {"status": "ok", "version": __version__, "requests": line.present}

    @app.get("/", include_in_schema=False)
    def workbench_page() -> HTMLResponse:
        return HTMLResponse(workbench.page())

    @app.get("/workbench/setup", include_in_schema=False)
    def workbench_setup() -> dict[str, object]:
        return workbench.setup()

    @app.post("/workbench/run", include_in_schema=False)
    async def workbench_run(request: Request) -> dict[str, object]:
        trial = parse_trial(await read_json(request, limits))
        check_length(limits, trial.answer, trial.question)
        return await line.run(request, lambda: workbench.run(trial))

    return app


async def _failure(_: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return error_response(error.status_code, error.detail, dict(error.headers or {}))
        case RequestValidationError():
            return error_response(422, f"format must be one of: {', '.join(Format)}.")
        case ClientDisconnect():
            return error_response(400, "The client went away.")
        case LogError():
            return error_response(500, str(error))
        case InputError() | RuleError():
            return error_response(422, str(error))
        case ModelError():
            return error_response(503, str(error))
    return error_response(500, unexpected(error))
