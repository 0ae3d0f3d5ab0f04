"""The JSON Schema of a report, generated from its types."""

import json

from veridic.result.report import FORMAT, Report
from veridic.serial import json_schema


def published_schema() -> str:
    schema = json_schema(Report)
    report = schema["$defs"]["Report"]
    report["properties"]["format"] = {"const": FORMAT}
    report["required"].insert(0, "format")
    heading = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$id": f"urn:veridic:report:{FORMAT}",
        "title": f"Veridic report, format {FORMAT}",
    }
    return json.dumps(heading | schema, indent=1) + "\n"
