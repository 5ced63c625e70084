"""The ways that a text may spell the date which a column holds."""

import re

_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_ISO = re.compile(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)(?:[ t]00:00(?::00)?)?")
_DAY_FIRST = re.compile(
    r"(?P<day>\d\d?)(?:st|nd|rd|th)?[ -](?P<month>[a-z]{3,9})[ ,.-]+(?P<year>\d{4})"
)
_MONTH_FIRST = re.compile(
    r"(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?[ ,]+(?P<year>\d{4})"
)
_NUMERIC = re.compile(r"(\d\d?)[/.](\d\d?)[/.](\d{4})")


def spellings(value: str) -> list[str]:
    """The value itself and, if it is a date, its other spellings. 3/4/2020 is read both ways,
    since the text settles which is meant."""
    if not 8 <= len(value) <= 24 or not value[-1].isdigit():
        return [value]
    text = value.lower()
    if match := _NUMERIC.fullmatch(text):
        readings = [(match[1], match[2], match[3]), (match[2], match[1], match[3])]
    elif (
        match := _ISO.fullmatch(text) or _DAY_FIRST.fullmatch(text) or _MONTH_FIRST.fullmatch(text)
    ):
        readings = [(match["day"], match["month"], match["year"])]
    else:
        return [value]
    found = [value]
    for digits, written, year in readings:
        for number, name in enumerate(_MONTHS, 1):
            if name.startswith(written) or written.lstrip("0") == str(number):
                days = [f"{int(digits)}{suffix}" for suffix in ("", "st", "nd", "rd", "th")]
                for day, month in ((day, month) for day in days for month in (name, name[:3])):
                    found += [
                        f"{day} {month} {year}",
                        f"{month} {day}, {year}",
                        f"{month} {day} {year}",
                    ]
                found.append(f"{year}-{number:02}-{int(digits):02}")
    return found
