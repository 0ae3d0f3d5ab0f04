"""The OpenAPI description. The bodies are msgspec types, which FastAPI cannot describe by itself."""

import json
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from veridic.cases import Case
from veridic.result.report import Report
from veridic.serial import json_schema

_ERRORS = {
    "400": "The body is not JSON.",
    "401": "The token is missing or wrong.",
    "403": "The Host or the Origin is foreign.",
    "413": "The request is too large.",
    "422": "The case cannot be checked. The message says why.",
    "429": "The queue is full. Retry-After says when to try again.",
    "500": "The check failed on the server's side.",
    "503": "A model that this needs is missing or does not answer.",
}
_ERROR = {"type": "object", "required": ["error"], "properties": {"error": {"type": "string"}}}


def operation(example: dict[str, object]) -> dict[str, Any]:
    """Of a route that takes a case and returns its report."""
    responses = {status: {"description": why, "content": _json("Error")} for status, why in _ERRORS.items()}
    return {
        "requestBody": {"required": True, "content": _json("Case", example=example)},
        "responses": {"200": {"description": "The report, whatever its verdict.", "content": _json("Report")}}
        | responses,
    }


def describe(app: FastAPI, needs_token: bool) -> dict[str, Any]:
    document = get_openapi(title=app.title, version=app.version, description=app.description, routes=app.routes)
    types = json_schema(Report)["$defs"] | json_schema(Case)["$defs"] | {"Error": _ERROR}
    components = document.setdefault("components", {})
    components["schemas"] = components.get("schemas", {}) | json.loads(
        json.dumps(types).replace("#/$defs/", "#/components/schemas/")
    )
    if needs_token:
        components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        document["security"] = [{"token": []}]
    return document


def _json(schema: str, **more: object) -> dict[str, Any]:
    return {"application/json": {"schema": {"$ref": f"#/components/schemas/{schema}"}, **more}}
