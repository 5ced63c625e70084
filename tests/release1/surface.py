"""The public surface as a set of lines. A compatible release adds lines and loses none."""

import inspect
import typing
from enum import EnumType

import typer
from google.protobuf.message import Message

import phrasemill
from phrasemill.cli.app import build_app

_PROTOCOLS = ("__init__", "__enter__", "__exit__", "__aenter__", "__aexit__")


def python_surface():
    for name in phrasemill.__all__:
        member = getattr(phrasemill, name)
        yield name
        if not inspect.isclass(member):
            yield from _call(name, member)
        elif issubclass(member, Message):
            yield f"{name} is the message {member.DESCRIPTOR.full_name}"
        else:
            yield from _class(name, member)


def _class(name, kind):
    yield from (f"{name} is a {base.__name__}" for base in kind.__mro__[1:] if _is_public(base))
    if issubclass(kind, phrasemill.PhrasemillError):
        error = kind("message", "REASON", field="name")
        for attribute in ("code", "status", "message", "reason", "metadata"):
            yield f"{name}.{attribute} is {getattr(error, attribute)!r}"
        return
    for method, function in inspect.getmembers(kind, inspect.isfunction):
        # A Model is made by `load` alone.
        is_private = method.startswith("_") and (method not in _PROTOCOLS or name == "Model")
        if not is_private:
            yield from _call(f"{name}.{method}", function)


def _is_public(base):
    return base is Exception or base.__name__ in phrasemill.__all__


def _call(name, function):
    yield f"{name} is {'awaited' if inspect.iscoroutinefunction(function) else 'called'}"
    parameters = inspect.signature(function, eval_str=True).parameters.values()
    yield f"{name} needs {[each.name for each in parameters if _is_required(each)]}"
    for place, parameter in enumerate(parameters):
        if parameter.kind is parameter.VAR_KEYWORD:
            (options,) = typing.get_args(parameter.annotation)
            yield from (f"{name} takes {key}=" for key in typing.get_type_hints(options))
        elif parameter.kind is not parameter.VAR_POSITIONAL:
            if parameter.kind is not parameter.KEYWORD_ONLY:
                yield f"{name} takes {parameter.name} in place {place}"
            if parameter.kind is not parameter.POSITIONAL_ONLY:
                yield f"{name} takes {parameter.name}="
            if parameter.default is not parameter.empty:
                yield f"{name} defaults {parameter.name} to {parameter.default!r}"


def _is_required(parameter):
    is_variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    return parameter.default is parameter.empty and not is_variadic


def command_surface():
    return _command("phrasemill", typer.main.get_command(build_app("")))


def _command(path, command):
    yield path
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for parameter in command.params:
        is_argument = parameter in arguments
        for flag in [f"argument {arguments.index(parameter)}"] if is_argument else parameter.opts:
            yield from _flag(f"{path} {flag}", parameter)
    options = [each for each in command.params if each not in arguments]
    yield f"{path} needs no option but {[each.opts[0] for each in options if each.required]}"
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from _command(f"{path} {name}", subcommand)


def _flag(name, parameter):
    yield f"{name} {'is a switch' if getattr(parameter, 'is_flag', False) else 'takes a value'}"
    # Typer keeps the choices in another place since it stopped using Click's types.
    if hasattr(parameter, "type_descriptor"):
        choices = _choices(parameter.type_descriptor.annotation)
    else:
        choices = getattr(parameter.type, "choices", ())
    yield from (f"{name} accepts {choice}" for choice in choices)
    if parameter.multiple:
        yield f"{name} repeats"
    if parameter.envvar:
        yield f"{name} reads {parameter.envvar}"
    if not parameter.required:
        yield f"{name} is optional"


def _choices(annotation):
    if isinstance(annotation, EnumType):
        return [member.value for member in annotation]
    if typing.get_origin(annotation) is typing.Literal:
        return typing.get_args(annotation)
    return [choice for inner in typing.get_args(annotation) for choice in _choices(inner)]
