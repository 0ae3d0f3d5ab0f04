"""Regenerates engine/veridic/facts/units.tsv: sizes from Pint, and the rarer names from quantulum3.

Loading either library takes longer than a whole `rules check` may, so they run here and not at each start.
"""

import json
from collections.abc import Iterator
from fractions import Fraction
from importlib.util import find_spec
from pathlib import Path

import pint

TABLE = Path(__file__).resolve().parents[1] / "engine/veridic/facts/units.tsv"

# Each kind with its base unit. Pint would also convert mg/kg to percent and bytes to degrees; kinds keep them apart.
BASES = {
    "mass": "kilogram",
    "length": "meter",
    "area": "meter**2",
    "volume": "meter**3",
    "time": "second",
    "speed": "meter/second",
    "temperature": "kelvin",
    "energy": "joule",
    "power": "watt",
    "pressure": "pascal",
    "force": "newton",
    "voltage": "volt",
    "current": "ampere",
    "charge": "coulomb",
    "resistance": "ohm",
    "substance": "mole",
    "substance/volume": "mole/meter**3",
    "radiation": "gray",
    "frequency": "hertz",
}

# Pint's name: spellings. Those after ";" hold in that letter case alone. Names also take a plural "s".
SPELLINGS = {
    "nanogram": "ng",
    "picogram": "pg",
    "microgram": "mcg, mcgs, microg, μg, ug, microgramme",
    "milligram": "mg, mgs, milligramme",
    "gram": "g, gm, gms, gramme",
    "kilogram": "kg, kgs, kilo, kilogramme",
    "metric_ton": "tonne, metric tonne; t",
    "ton": "short ton",
    "pound": "lb, lbs",
    "ounce": "oz",
    "stone": "",
    "nanometer": "; nm",
    "micrometer": "μm, micron; um",
    "millimeter": "; mm",
    "centimeter": "cm",
    "meter": "; m",
    "kilometer": "km, kms",
    "inch": "inches",
    "foot": "feet, ft",
    "yard": "yd, yds",
    "mile": "; mi",
    "nautical_mile": "nmi",
    "light_year": "light-year",
    "centimeter**2": "cm2, cm², square centimeter",
    "meter**2": "m2, m², m^2, sqm, sq m, square meter",
    "kilometer**2": "km2, km², sq km, square km, square kilometer",
    "foot**2": "ft2, ft², sq ft, sq. ft, sqft, square foot, square feet, square-foot",
    "inch**2": "sq in, square inch, square inches",
    "mile**2": "sq mi, square mile",
    "hectare": "; ha",
    "acre": "",
    "microliter": "μl, ul, mcl",
    "milliliter": "ml, mls, cc, cm3, cm³, cubic centimeter",
    "centiliter": "cl",
    "deciliter": "dl",
    "liter": "l",
    "millimeter**3": "mm3, mm³",
    "meter**3": "m3, m³, cubic meter",
    "foot**3": "cu ft, cubic foot, cubic feet",
    "gallon": "gal",
    "quart": "qt",
    "pint": "",
    "cup": "",
    "fluid_ounce": "fl oz, fl. oz",
    "teaspoon": "tsp",
    "tablespoon": "tbsp",
    "nanosecond": "; ns",
    "microsecond": "μs",
    "millisecond": "msec; ms",
    "second": "sec, secs; s",
    "minute": "min, mins",
    "hour": "hr, hrs; h",
    "day": "calendar day, consecutive day; d",
    "week": "wk, wks, calendar week, consecutive week",
    "fortnight": "",
    "month": "mo, mos, calendar month, consecutive month",
    "year": "yr, yrs, annum, calendar year, consecutive year",
    "10*year": "decade",
    "century": "centuries",
    "mile/hour": "mph",
    "kilometer/hour": "kph, kmh, kmph",
    "knot": "",
    "degree_Celsius": "°c, ° c, ℃, celsius, degree c, degrees c, deg c, degrees celsius, degrees centigrade; C",
    "degree_Fahrenheit": "°f, ° f, ℉, fahrenheit, degree f, degrees f, deg f, degrees fahrenheit; F",
    "kelvin": "; K",
    "joule": "; J",
    "kilojoule": "kj",
    "megajoule": "; MJ",
    "kilocalorie": "kcal, calorie, cal",  # as on a food label
    "watt_hour": "watt-hour; Wh",
    "kilowatt_hour": "kwh, kilowatt-hour",
    "megawatt_hour": "mwh, megawatt-hour",
    "gigawatt_hour": "gwh, gigawatt-hour",
    "terawatt_hour": "twh, terawatt-hour",
    "british_thermal_unit": "btu",
    "milliwatt": "; mW",
    "watt": "; W",
    "kilowatt": "kw",
    "megawatt": "; MW",
    "gigawatt": "gw",
    "horsepower": "hp",
    "pascal": "; Pa",
    "hectopascal": "hpa",
    "kilopascal": "kpa",
    "megapascal": "; MPa",
    "millibar": "mbar",
    "atmosphere": "atm",
    "pound_force_per_square_inch": "psi, pounds per square inch",
    "millimeter_Hg": "mmhg, mm hg",
    "inch_Hg": "inhg, inches of mercury",
    "newton": "; N",
    "kilonewton": "; kN",
    "millivolt": "; mV",
    "volt": "; V",
    "kilovolt": "kv",
    "milliampere": "; mA",
    "ampere": "amp",
    "milliampere_hour": "mah",
    "ampere_hour": "; Ah",
    "ohm": "; Ω",
    "picomole": "pmol",
    "nanomole": "nmol",
    "micromole": "μmol, umol, micromol, mumol",
    "millimole": "mmol",
    "mole": "mol",
    "nanomolar": "; nM",
    "micromolar": "; μM, uM",
    "millimolar": "; mM",
    "gray": "; Gy",
    "millisievert": "; mSv",
    "hertz": "hz",
    "kilohertz": "khz",
    "megahertz": "mhz",
    "gigahertz": "ghz",
    "1/minute": "rpm, bpm",
}

# Pint gives all of these no dimension, so each names its kind and base.
DIMENSIONLESS = {
    ("information", "bit"): {
        "bit": "",
        "kilobit": "kbit",
        "megabit": "mbit",
        "gigabit": "gbit",
        "byte": "",
        "kilobyte": "kb",
        "megabyte": "mb",
        "gigabyte": "gb",
        "terabyte": "tb",
        "petabyte": "; PB",
        "kibibyte": "kib",
        "mebibyte": "mib",
        "gibibyte": "gib",
        "tebibyte": "tib",
    },
    ("data rate", "bit/second"): {"kilobit/second": "kbps", "megabit/second": "mbps", "gigabit/second": "gbps"},
    ("ratio", "dimensionless"): {"percent": "%, per cent, pct", "permille": "‰, per mille"},
    ("concentration", "dimensionless"): {"ppm": "parts per million", "ppm/1000": "ppb, parts per billion"},
    ("points", "dimensionless"): {
        "1*percent": "percentage point, percentage-point, percent point, % point, pp, ppt",
        "percent/100": "basis point, basis-point, bps",
    },
    ("degrees", "degree"): {"degree": "°, deg"},
    ("business time", "second"): {"1*day": "business day, working day, workday, business-day"},
    ("activity", "dimensionless"): {"1*count": "iu, international unit"},
    ("equivalents", "dimensionless"): {"count/1000": "meq, milliequivalent"},
    ("sound", "dimensionless"): {"count*1": "db, dba, decibel"},
}

# Units in quantulum3 that are far more often plain nouns.
NOUNS = {"barrel", "chain", "point", "grain", "rod", "link", "hand", "barn", "league", "drop", "shake", "slug", "bar"}


def rows() -> Iterator[tuple[str, ...]]:
    """Spelling, "exact" or "any" letter case, kind, factor and offset. The first row for a spelling wins."""
    registry = pint.UnitRegistry(non_int_type=Fraction)

    def size(name: str, base: str) -> tuple[str, str]:
        one = registry(name) if set(name) & set("*/") else registry.Quantity(Fraction(1), name)
        zero = registry.Quantity(Fraction(0), one.units).to(base).magnitude
        return str(Fraction(one.to(base).magnitude - zero)), str(Fraction(zero))

    def kind_of(name: str) -> str | None:
        return next((kind for kind, base in BASES.items() if registry(name).is_compatible_with(base)), None)

    def spell(name: str, spellings: str, kind: str, base: str) -> Iterator[tuple[str, ...]]:
        loose, _, exact = spellings.partition(";")
        names = [word.strip() for word in loose.split(",") if word.strip()]
        if name.replace("_", "").isalpha():
            names.append(name.replace("_", " ").lower())
        names += [word.replace("meter", "metre").replace("liter", "litre") for word in names]
        names += [word + "s" for word in names if len(word) > 2 and word[-1].isalpha() and word[-1] != "s"]
        yield from ((word, "any", kind, *size(name, base)) for word in names)
        yield from ((word.strip(), "exact", kind, *size(name, base)) for word in exact.split(",") if word.strip())

    for (kind, base), units in DIMENSIONLESS.items():
        for name, spellings in units.items():
            yield from spell(name, spellings, kind, base)
    for name, spellings in SPELLINGS.items():
        common = kind_of(name)
        assert common, name
        yield from spell(name, spellings, common, BASES[common])
    yield ("bar", "exact", "pressure", *size("bar", "pascal"))
    for name in rare_names():
        if name in registry and name not in NOUNS and (rare := kind_of(name)):
            yield from spell(name, "", rare, BASES[rare])


def rare_names() -> Iterator[str]:
    package = find_spec("quantulum3")
    assert package and package.origin
    units = json.loads(Path(package.origin).with_name("units.json").read_text(encoding="utf-8"))
    for name, unit in sorted(units.items()):
        name = name.replace("metre", "meter").replace("litre", "liter").replace(" ", "_")
        if len(name) > 3 and name.islower() and name.replace("_", "").isalpha() and "per" not in name.split("_"):
            yield name
            if unit.get("prefixes") and "_" not in name:
                yield from (
                    prefix + name for prefix in ("femto", "pico", "nano", "micro", "milli", "kilo", "mega", "giga")
                )


def table() -> str:
    first: dict[str, tuple[str, ...]] = {}
    for row in rows():
        first.setdefault(row[0], row)
    return "".join("\t".join(row) + "\n" for row in sorted(first.values()))


if __name__ == "__main__":
    TABLE.write_text(table(), encoding="utf-8")
