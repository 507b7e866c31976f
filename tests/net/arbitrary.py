"""Hypothesis strategies for any record, made from its declared fields."""

from functools import cache

from hypothesis import strategies as st
from msgspec import inspect

_WORDS = (
    "",
    " ",
    "Ada",
    "white",
    "ivory",
    "career",
    "bank",
    "plot:1",
    "\0\x1b[2J",
    "\u202e",
    "é" * 41,
    "x" * 2001,
)


@cache
def values_of(kind):
    return _values(inspect.type_info(kind))


def _values(info):
    match info:
        case inspect.StructType():
            return st.builds(info.cls, *(_values(field.type) for field in info.fields))
        case inspect.UnionType():
            return st.one_of([_values(each) for each in info.types])
        case inspect.IntType():
            least, most = -(2**63) if info.ge is None else info.ge, 2**63 - 1 if info.le is None else info.le
            # Small numbers name real seats, stacks and dice.
            return st.integers(max(least, -1), min(most, 9)) | st.integers(least, most)
        case inspect.StrType() if info.pattern:
            return st.from_regex(info.pattern)
        case inspect.StrType():
            longest = info.max_length or 3000
            return st.sampled_from([word for word in _WORDS if len(word) <= longest]) | st.text(max_size=8)
        case inspect.BytesType():
            return st.binary(max_size=8)
        case inspect.BoolType():
            return st.booleans()
        case inspect.NoneType():
            return st.none()
        case inspect.LiteralType():
            return st.sampled_from(info.values)
        case inspect.VarTupleType():
            return st.lists(_values(info.item_type), max_size=4).map(tuple)
        case inspect.TupleType():
            return st.tuples(*map(_values, info.item_types))
    raise TypeError(f"a message or command may not hold {info}")
