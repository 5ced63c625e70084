"""Units and currencies, as cells and headers write them."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from babel import Locale
from babel.numbers import get_territory_currencies, list_currencies

_UNITS = tomllib.loads(files(__package__).joinpath("units.toml").read_text("utf-8"))
SPELLED_OUT: tuple[str, ...] = tuple(_UNITS["spelled_out"])
ALSO_NOUNS = frozenset(_UNITS["also_nouns"])
# In these, a prefix's case is its meaning: milli or mega, byte or bit.
_CASED = frozenset({"mA", "ms", "Mo", "Go", "Pa", "Nm", "nm"})
# Signs that several currencies share, with the codes that write each.
_SHARED_SIGNS = {
    "$": "USD ARS AUD BRL CAD CLP COP HKD MXN NZD SGD TWD UYU",
    "¥": "JPY CNY",
    "£": "GBP EGP GIP",
    "kr": "DKK ISK NOK SEK",
}
_SIGN_NAMES = {"dollar": "$", "euro": "€", "yen": "¥"}


@cache
def _spellings() -> dict[str, str]:
    units = {symbol: symbol for symbol in _UNITS["symbols"]}
    for unit, written in _UNITS["spellings"].items():
        name = unit.partition("-")[2].replace("-", " ")
        names = {name, name.replace("meter", "metre").replace("liter", "litre")}
        units |= dict.fromkeys([unit, *written, *names, *(each + "s" for each in names)], unit)
    loose = {text.lower(): unit for text, unit in units.items() if text[1:] and text not in _CASED}
    return loose | units


@lru_cache(maxsize=1024)
def find_unit(text: str) -> str:
    """The unit that `kg`, `Kgs.` or `KILOGRAM` names, or "" for none that is known."""
    written = " ".join(text.replace("_", " ").replace(".", " ").split())
    return _spellings().get(written) or (written[1:] and _spellings().get(written.lower())) or ""


def quantity_of(unit: str) -> str:
    """What a unit measures, such as "mass". One that Babel lacks stands for itself."""
    return unit.partition("-")[0]


def is_babel_unit(unit: str) -> bool:
    return unit in _UNITS["spellings"]


@cache
def _codes() -> frozenset[str]:
    return frozenset(list_currencies())


def is_currency(code: str) -> bool:
    return code in _codes()


@lru_cache(maxsize=1024)
def find_currency(text: str, locale: str = "en_US", declared: str = "") -> str:
    """The code for `eur`, `€` or `US$`, or "". A shared sign is the declared or the local one."""
    sign = text.strip().rstrip(".")
    sign = _SIGN_NAMES.get(sign.lower().removesuffix("s"), sign)
    if is_currency(sign.upper()):
        return sign.upper()
    place = Locale.parse(locale)
    if sign in _SHARED_SIGNS:
        local = get_territory_currencies(place.territory or "")
        fitting = [code for code in (declared, *local) if code in _SHARED_SIGNS[sign].split()]
        if fitting:
            return fitting[0]
    for source in (place, Locale("en"), Locale("en", "GB")):
        for code, symbol in source.currency_symbols.items():
            if symbol == sign:
                return str(code)
    return ""
