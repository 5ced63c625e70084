"""`phrasemill templates`."""

from collections.abc import Iterator
from typing import Annotated, cast

import typer

from phrasemill.arguments import Status
from phrasemill.cli.target import Target, with_target
from phrasemill.cli.terminal import print_columns, print_json, print_note, print_result
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.notation import parse_records
from phrasemill_handlers.outcomes import to_json

_PAGE_SIZE = 100


@with_target
def list_templates(
    target: Target,
    types: Annotated[
        list[str] | None,
        typer.Option(
            "--type", metavar="TYPE", help="Only templates of exactly these types. Repeatable."
        ),
    ] = None,
    statuses: Annotated[
        list[str] | None,
        typer.Option(
            "--status",
            metavar="STATUS",
            help="Sentences that are used, suggested, dropped or banned, and why. Repeatable.",
        ),
    ] = None,
    containing: Annotated[
        str, typer.Option(metavar="TEXT", help="Only those that hold this text.")
    ] = "",
    limit: Annotated[int, typer.Option(metavar="N", min=1, help="The most to list.")] = 20,
) -> None:
    """Lists stored templates or single sentences, best supported first.

    Example:
      phrasemill templates list --type name --type eatType --type near
      phrasemill templates list --status suggested --model homes
    """
    listing = pb.ListTemplatesResponse()
    with target.open("generator") as api:
        while room := limit - len(listing.templates):
            page = api.list_templates(
                model=target.model_name,
                record_types=types or [],
                statuses=cast(list[Status], statuses or []),
                containing=containing,
                page_size=min(room, _PAGE_SIZE),
                page_token=listing.next_page_token,
            )
            listing.templates.extend(page.templates)
            listing.next_page_token, listing.total = page.next_page_token, page.total
            if not page.next_page_token:
                break
    if target.as_json:
        print_json(to_json(listing))
    elif not listing.templates:
        print_note("No stored template matches. Generate composes one where none fits.")
    else:
        rows = [(each.name, str(each.count), each.pattern) for each in listing.templates]
        if statuses:
            print_columns([("NAME", "EXAMPLES", "STATUS", "SENTENCE"), *_sentence_rows(listing)])
        else:
            print_columns([("NAME", "EXAMPLES", "PATTERN"), *rows])
            print_note("--status used, suggested, dropped or banned lists single sentences.")
        if listing.next_page_token:
            print_note(f"There are {listing.total:,} in all: raise --limit.")


def _status(template: pb.Template) -> str:
    return pb.Template.Status.Name(template.status).removeprefix("STATUS_").lower()


def _sentence_rows(listing: pb.ListTemplatesResponse) -> Iterator[tuple[str, ...]]:
    """Each as an item of `sentences`, and then its reason."""
    for each in listing.templates:
        yield each.name, str(each.count), _status(each), each.entry
        yield "", "", "", f"  {each.reason}"


@with_target
def show_template(
    target: Target,
    template_id: Annotated[str, typer.Argument(metavar="ID", help="A template's id or name.")],
) -> None:
    """Prints a template's id, and its segments with their phrases.

    Example:
      phrasemill templates show short-pub --model shop
    """
    if not template_id:
        raise InvalidArgumentError("ID is empty", field="template_id")
    with target.open("generator") as api:
        (template,) = api.list_templates(model=target.model_name, template_id=template_id).templates
    if target.as_json:
        print_json(to_json(template))
        return
    facts = {
        "name": template.name,
        "pattern": template.pattern,
        "examples": str(template.count),
        "status": f"{_status(template)}: {template.reason}" if template.reason else "",
        **{f"row {example.row}": example.text for example in template.examples},
        "entry": template.entry,
        "id": template.id,
    }
    print_columns((label, fact) for label, fact in facts.items() if fact)
    print()
    parts = [
        (", ".join(part.record_types), " | ".join(part.phrases) or "(its value)")
        for part in template.parts
    ]
    print_columns([("SAYS", "PHRASES"), *parts])


@with_target
def template_from_example(
    target: Target,
    records: Annotated[
        str, typer.Argument(metavar="RECORDS", help="Records as 'type[value], type[value]'.")
    ],
    text: Annotated[str, typer.Argument(metavar="TEXT", help="How you would say those records.")],
) -> None:
    """Prints the id of the template that your own text follows.

    Example:
      phrasemill templates from-example 'name[Aromi], eatType[pub]' 'Aromi is a pub.'
    """
    with target.open("generator") as api:
        reply = api.segment(parse_records(records), text, model=target.model_name)
    if target.as_json:
        print_json(to_json(reply))
        return
    print_note("segments: " + " | ".join(segment.text for segment in reply.segments))
    for each in reply.replaced:
        outcome = f"became {each.replacement!r}" if each.replacement else "is left out"
        print_note(f"{each.sentence!r} {outcome}: {each.reason}")
    print_result(reply.template_id)
