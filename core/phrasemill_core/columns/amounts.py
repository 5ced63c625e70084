"""Reads a number strictly, and parts it from the unit or currency beside it."""

import re
from decimal import Decimal
from functools import cache

from babel.numbers import get_decimal_symbol

from phrasemill_core.columns.column import UnreadableError

MAX_DIGITS = 24

_SPACES = " \u00a0\u202f\u2009'’"
_NUMBER = rf"(?:\d[\d.,{_SPACES}]{{0,40}}\d|[.,]?\d+)(?:[eE][-+]\d\d?(?!\d))?"
_AMOUNT = re.compile(
    rf"(?P<sign>[-−+]?)(?P<before>[^\d\s.,+−-]{{1,4}}\.?)?\s?(?P<low>[-−+]?{_NUMBER})(?:[.,]-)?"
    rf"(?:\s?(?:[-–]|\sto\s)\s?(?P=before)?(?P<high>{_NUMBER}))?"
    r"\s?(?P<after>[^\d\s.,+−-].{0,30})?"
)
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－＋", "0123456789.,-+")
_SCIENTIFIC = re.compile(r"[-+]?\d(?:[.,]\d{1,16})?[eE][-+]\d\d?")
# From here on, a spreadsheet writes an exponent and drops digits.
_CUT_SHORT = 10**11
_PLAIN = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)")
_THREE_DECIMALS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def _convention(decimal: str, group: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?P<mark>[{group}{_SPACES}])(?:\d{{3}}(?P=mark))*\d{{3}}"
    indian = r"[1-9]\d?(?:,\d\d)+,\d{3}"
    return re.compile(rf"[-+]?(?P<whole>\d*|{grouped}|{indian})(?:[{decimal}](?P<part>\d+))?")


_CONVENTIONS = {".": _convention(".", ","), ",": _convention(",", ".")}


def split_amount(cell: str) -> tuple[list[str], str]:
    """`15.00 USD` as (["15.00"], "USD"), `220-240V` as (["220", "240"], "V"); else no numbers."""
    if _PLAIN.fullmatch(cell):
        return [cell], ""
    match = _AMOUNT.fullmatch(cell if cell.isascii() else cell.translate(_FULL_WIDTH))
    # Only "$5 CAD" has both. In "<5 W" the first is a bound, which must not be lost.
    if not match or (match["before"] and match["after"] and match["before"][-1] not in "$€£¥"):
        return [], ""
    numbers = [match["sign"] + match["low"], *filter(None, [match["high"]])]
    return numbers, match["after"] or match["before"] or ""


@cache
def _local_mark(locale: str) -> str:
    return "," if get_decimal_symbol(locale) == "," else "."


def _read_with(text: str, mark: str) -> Decimal | None:
    match = _CONVENTIONS[mark].fullmatch(text)
    if not match or not (match["whole"] or match["part"]):
        return None
    whole = re.sub(r"\D", "", match["whole"]) or "0"
    return _exact(f"{'-' * (text[0] == '-')}{whole}.{match['part'] or ''}")


def _exact(plain: str) -> Decimal:
    """With no zeros after its last decimal, and nothing rounded."""
    plain = plain.rstrip("0").rstrip(".") if "." in plain else plain
    if len(plain) > MAX_DIGITS:
        raise UnreadableError(f"it has more than {MAX_DIGITS} digits")
    if "." in plain and len(plain.lstrip("+-0.")) in (17, 18):
        # 89.98999999999999 is how a program's float spells 89.99.
        meant = f"{float(plain):.15g}"
        plain = meant if len(meant) <= 12 and "e" not in meant else plain
    return (plain.strip("+-") and Decimal(plain)) or Decimal(0)


def read_number(
    text: str, decimal: str = "", locale: str = "en_US", is_money: bool = False
) -> Decimal:
    """With no `decimal` mark given, either is taken where only one of them gives a number.

    `1.250` and `1,250` are read as the locale reads them, unless there is cause for doubt: the
    point is also what programs write, and a price seldom has three decimals.
    """
    text = text.replace("−", "-")
    if not decimal and _THREE_DECIMALS.fullmatch(text):
        decimal = _local_mark(locale)
        if (is_money and decimal in text) or (decimal == "," and "." in text):
            raise UnreadableError(
                f'{text} can be read in two ways: set decimal to "." or ","', "decimal"
            )
    if decimal != "," and _PLAIN.fullmatch(text):
        return _exact(text)
    if _SCIENTIFIC.fullmatch(text):
        number = Decimal(text.replace(",", "."))
        if abs(number) >= _CUT_SHORT:
            raise UnreadableError(f"{text} may have lost digits: format the column as numbers")
        return _exact(f"{number:f}")
    for mark in decimal or ".,":
        if (found := _read_with(text, mark)) is not None:
            return found
    with_mark = f' with decimal "{decimal}"' if decimal else ""
    raise UnreadableError(f"{text} is not a number{with_mark}")
