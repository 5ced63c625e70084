"""The OpenAPI document, derived from the protobuf descriptors so that it cannot drift."""

from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from phrasemill import rpc
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_handlers.outcomes import ERROR_CLASSES, HTTP_STATUSES

Schema = dict[str, Any]

_SCALARS: dict[int, Schema] = {
    FieldDescriptor.TYPE_BOOL: {"type": "boolean"},
    FieldDescriptor.TYPE_DOUBLE: {"type": "number", "format": "double"},
    FieldDescriptor.TYPE_INT32: {"type": "integer", "format": "int32"},
    FieldDescriptor.TYPE_STRING: {"type": "string"},
    FieldDescriptor.TYPE_UINT32: {"type": "integer", "minimum": 0, "maximum": 2**32 - 1},
    # A string too, since JavaScript's numbers end at 2^53.
    FieldDescriptor.TYPE_UINT64: {
        "type": ["integer", "string"],
        "minimum": 0,
        "maximum": 2**64 - 1,
        "pattern": "^[0-9]+$",
    },
}


def openapi_document() -> Schema:
    schemas: dict[str, Schema] = {}
    error = {"type": "object", "properties": {"error": _reference(pb.Error.DESCRIPTOR, schemas)}}
    failures = {
        str(status): {"description": _status_names(status), **_json_content(error)}
        for status in sorted(set(HTTP_STATUSES.values()))
    }
    paths = {}
    for method in rpc.METHODS:
        request = _json_content(_reference(method.request.DESCRIPTOR, schemas))
        response = _json_content(_reference(method.response.DESCRIPTOR, schemas))
        paths[method.route] = {
            "post": {
                "operationId": method.name,
                "requestBody": request,
                "responses": {"200": {"description": "OK", **response}, **failures},
            }
        }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Phrasemill", "version": "v1"},
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"apiKey": {"type": "http", "scheme": "bearer"}},
        },
        "security": [{}, {"apiKey": []}],
    }


def _status_names(status: int) -> str:
    codes = [code for code, each in HTTP_STATUSES.items() if each == status]
    return " or ".join(ERROR_CLASSES[code].status for code in codes)


def _json_content(schema: Schema) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}


def _reference(message: Any, schemas: dict[str, Schema]) -> Schema:
    name = message.full_name.removeprefix(f"{message.file.package}.")
    if name not in schemas:
        properties = {field.name: _field_schema(field, schemas) for field in message.fields}
        schemas[name] = {"type": "object", "properties": properties}
    return {"$ref": f"#/components/schemas/{name}"}


def _field_schema(field: Any, schemas: dict[str, Schema]) -> Schema:
    if field.message_type and field.message_type.GetOptions().map_entry:
        values = _field_schema(field.message_type.fields_by_name["value"], schemas)
        return {"type": "object", "additionalProperties": values}
    if field.message_type:
        schema = _reference(field.message_type, schemas)
    elif field.enum_type:
        schema = {"type": "string", "enum": [value.name for value in field.enum_type.values]}
    else:
        schema = _SCALARS[field.type]
    return {"type": "array", "items": schema} if field.is_repeated else schema
