"""A tool is a typed function. Its docstring and its annotated arguments are all that the model is told."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NewType, get_origin, get_type_hints

from pydantic import ConfigDict, Field, ValidationError, create_model

from multilo_ls.core.problem import Problem, faults_of

Room = NewType("Room", int)
"""How many tokens a result may take."""
Parts = Mapping[object, object]
"""What a run offers its tools, by type. A tool is given those that its signature names."""


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: Mapping[str, Any]
    call: Callable[[Parts, str], Awaitable[str]]
    title: str
    """For the writer, with the arguments in braces: "Reading {path}"."""
    only_reads: bool = False
    asks_for_itself: bool = False
    """It puts its own question, with the details, so the toolbox doesn't."""
    pinned: bool = False
    """Its result is never summarized."""

    @property
    def schema(self) -> dict[str, Any]:
        return {
            "type": "function",
            "function": {"name": self.name, "description": self.description, "parameters": self.parameters},
        }


def about(description: str) -> Any:
    """Marks an argument that the model gives: `path: Annotated[str, about("…")]`."""
    return Field(description=description or None)


def tool(title: str, **traits: bool) -> Callable[[Callable[..., Awaitable[str]]], Tool]:
    def make(function: Callable[..., Awaitable[str]]) -> Tool:
        hints = get_type_hints(function, include_extras=True)
        signature = inspect.signature(function).parameters
        given = {name: hints[name] for name in signature if get_origin(hints[name]) is not Annotated}
        fields: dict[str, Any] = {
            name: (hints[name], ... if parameter.default is parameter.empty else parameter.default)
            for name, parameter in signature.items()
            if name not in given
        }
        shape = create_model(function.__name__, __config__=ConfigDict(extra="forbid"), **fields)

        async def call(parts: Parts, arguments: str) -> str:
            try:
                values = shape.model_validate_json(arguments)
            except ValidationError as error:
                raise Problem(
                    f"{faults_of(error)}. {function.__name__} takes a JSON object with: {', '.join(fields)}."
                ) from error
            return await function(**{name: parts[kind] for name, kind in given.items()}, **dict(values))

        description, schema = " ".join((function.__doc__ or "").split()), shape.model_json_schema()
        return Tool(function.__name__, description, _lean(schema, schema.get("$defs", {})), call, title, **traits)

    return make


def _lean(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Without what costs tokens in every request and tells the model nothing, or references, which some refuse."""
    schema = definitions.get(schema.get("$ref", "").rpartition("/")[2], schema)
    if "properties" in schema:
        properties = {name: _lean(about, definitions) for name, about in schema["properties"].items()}
        return {"type": "object", "properties": properties, "required": schema.get("required", [])}
    lean = {key: value for key, value in schema.items() if key not in ("title", "default")}
    return lean | {"items": _lean(lean["items"], definitions)} if "items" in lean else lean
