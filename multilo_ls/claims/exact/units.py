"""Spellings of numbers and units."""


def _table(rows: dict[str, dict[str, float]]) -> dict[str, tuple[str, float]]:
    return {
        spelling: (dimension, size)
        for dimension, units in rows.items()
        for spellings, size in units.items()
        for spelling in spellings.split("|")
    }


PERCENT, RATIO = "percent", "ratio"
_DAY = 86_400

UNITS = _table(
    {
        PERCENT: {"%|percent|per cent|percentage point|percentage-point": 1},
        RATIO: {"fold|times|×": 1},
        "time": {
            "ms|millisecond": 0.001,
            "s|sec|second": 1,
            "min|minute": 60,
            "h|hr|hour": 3600,
            "d|day": _DAY,
            "wk|week": 7 * _DAY,
            "mo|month": 30.4375 * _DAY,
            "y|yr|year": 365.25 * _DAY,
            "decade": 3652.5 * _DAY,
        },
        "mass": {
            "ng": 1e-9,
            "µg|μg|ug|mcg|microgram": 1e-6,
            "mg|milligram": 1e-3,
            "g|gram": 1,
            "kg|kilogram": 1e3,
            "lb": 453.6,
            "tonne|ton": 1e6,
        },
        "length": {
            "nm|nanometre|nanometer": 1e-9,
            "µm|μm|micrometre|micrometer|micron": 1e-6,
            "mm|millimetre|millimeter": 1e-3,
            "cm|centimetre|centimeter": 0.01,
            "m|metre|meter": 1,
            "km|kilometre|kilometer": 1e3,
            "inch|inches": 0.0254,
            "ft|feet|foot": 0.3048,
            "mile": 1609.3,
        },
        "area": {"m2|m²": 1, "ha|hectare": 1e4, "acre": 4047, "km2|km²": 1e6},
        "volume": {"µl|μl|µL|μL": 1e-6, "ml|mL|millilitre|milliliter": 1e-3, "l|L|litre|liter": 1},
        "concentration": {"pM": 1e-12, "nM": 1e-9, "µM|μM": 1e-6, "mM": 1e-3},
        "frequency": {"Hz": 1, "kHz": 1e3, "MHz": 1e6, "GHz": 1e9},
        "power": {"W|watt": 1, "kW": 1e3, "MW": 1e6, "GW": 1e9},
        "data": {"kB|KB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12},
        "loudness": {"dB|decibel": 1},
        "degrees": {"°C|° C|°|degree": 1},
        "pressure": {"mmHg|mm Hg": 1},
    }
)
"""A unit's dimension, and its size there."""

_SMALL = "one two three four five six seven eight nine ten"
_TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SMALL_NUMBERS = {word: value for value, word in enumerate(f"{_SMALL} {_TEENS}".split(), 1)}
TENS = {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
MULTIPLIERS = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "bn": 1e9, "trillion": 1e12}
DENOMINATORS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
RATIOS = {"twice": 2, "doubled": 2, "doubles": 2, "doubling": 2, "tripled": 3, "triples": 3, "quadrupled": 4}
