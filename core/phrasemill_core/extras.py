"""One line naming the install command when an optional dependency is missing."""

from importlib.util import find_spec

from phrasemill_core.errors import FailedPreconditionError


def require_extra(extra: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise FailedPreconditionError(
                f"{module} is not installed: in a Phrasemill checkout, run "
                f'pip install ".[{extra}]"',
                "MISSING_EXTRA",
                extra=extra,
            )
