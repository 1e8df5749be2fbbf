"""What the commands answer: their JSON rows, with typed names for the main keys."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast

from shatter import _plots
from shatter._call import Call, export
from shatter._numbers import Row, brief, exact, frame, parse

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

T = TypeVar("T")
A = TypeVar("A", bound="Answer")

_MOST_SHOWN = 40


class Key(Generic[T]):
    """The key of this name in an answer's row."""

    def __init__(self, convert: Callable[[Any], Any] = lambda value: value) -> None:
        self.convert = convert

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, answer: Answer | None, owner: type) -> T:
        if answer is None:
            return cast(T, self)
        row = answer._row(self.name)
        if self.name not in row:
            raise AttributeError(f"this answer has no {self.name}, but only {', '.join(row)}")
        return cast(T, self.convert(row[self.name]))


class Answer:
    """An answer has a part for each member of a sweep, and for each set of points that is compared."""

    _shown: ClassVar[tuple[str, ...]] = ()

    def __init__(self, rows: list[Row], call: Call) -> None:
        self.json = rows
        """The rows that the command prints with --json."""
        self.notices = call.remarks()
        """How the data was read, and whatever else the command said."""
        self._call = call

    def _parts(self) -> list[list[Row]]:
        return [[row] for row in self.json]

    def _row(self, wanted: str) -> Row:
        parts = self._parts()
        if len(parts) != 1:
            raise AttributeError(f"this answer has {len(parts)} parts; take answer[0].{wanted}, or to_pandas()")
        return parts[0][0]

    def __len__(self) -> int:
        return len(self._parts())

    def __iter__(self: A) -> Iterator[A]:
        return (type(self)(rows, self._call) for rows in self._parts())

    def __getitem__(self: A, part: int | str) -> A:
        """A part by its position, or those about the points of this name."""
        rows = (
            [row for row in self.json if row.get("points_name") == part]
            if isinstance(part, str)
            else self._parts()[part]
        )
        if not rows:
            raise KeyError(part)
        return type(self)(rows, self._call)

    def to_pandas(self) -> pd.DataFrame:
        return frame(self.json)

    @property
    def certificate(self) -> str:
        """The text of a certificate file, which `verify` and the referee check."""
        instance = self._row("certificate").get("instance")
        if instance is None or self._call.folder is None:
            raise ValueError(f"this answer of {self._call.command} has no certificate")
        return export(self._call.folder, instance)

    def _origins(self) -> list[Row]:
        origins: list[Row] = parse(self._call.java.origins())
        return origins

    def _named(self, positions: Sequence[int]) -> list[Hashable]:
        """Points by their ids, or else as rows of the user's data, among which some may have been skipped."""
        origins, index = self._origins(), self._call.index
        if origins and origins[0]["id"] is not None:
            return [origins[i]["id"] for i in positions]
        return list(positions) if index is None else list(index[[origins[i]["line"] - 1 for i in positions]])

    def _tables(self) -> list[list[Row]]:
        return [_select(self.json, self._shown)]

    def _notes(self) -> list[str]:
        stored = [note for row in self.json for note in row.get("warnings") or ()]
        return list(dict.fromkeys([*self.notices, *stored]))

    def _cells(self) -> Iterator[list[list[str]]]:
        for rows in filter(None, self._tables()):
            cells = [list(rows[0]), *([brief(value) for value in row.values()] for row in rows[:_MOST_SHOWN])]
            more = [f"and {len(rows) - _MOST_SHOWN:,} more"] + [""] * (len(rows[0]) - 1)
            yield [*cells, more] if len(rows) > _MOST_SHOWN else cells

    def __repr__(self) -> str:
        blocks = []
        for table in self._cells():
            widths = [max(map(len, column)) for column in zip(*table, strict=True)]
            blocks.append("\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in table))
        return "\n".join(["\n\n".join(blocks), *self._notes()])

    def _repr_html_(self) -> str:
        def line(tag: str, cells: list[str]) -> str:
            return "".join(
                f'<{tag} style="text-align: left; padding-right: 1em">{escape(cell)}</{tag}>' for cell in cells
            )

        tables = [
            f"<table><thead><tr>{line('th', head)}</tr></thead><tbody>"
            + "".join(f"<tr>{line('td', cells)}</tr>" for cells in body)
            + "</tbody></table>"
            for head, *body in self._cells()
        ]
        notes = [f"<p><small>{escape(note)}</small></p>" for note in self._notes()]
        # These classes keep a notebook from setting the text between two dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(tables + notes)}</div>'


def _select(rows: list[Row], keys: Sequence[str]) -> list[Row]:
    """Those of the keys that some row has a value for. The rows of a dry run have other keys, and keep them all."""
    if rows and "title" in rows[0]:
        keys = [key for key in rows[0] if key != "notices"]
    kept = [key for key in keys if any(row.get(key) not in (None, "", {}) for row in rows)]
    return [{key: row.get(key) for key in kept} for row in rows] if kept else []


class Counts(Answer):
    """The labelings of an instance by their outcomes, from `count`, `run`, `prove` or `verify`."""

    instance = Key[str]()
    name = Key[str]()
    params = Key[dict[str, str]]()
    mode = Key[str]()
    points = Key[int]()
    weights = Key[int]()
    labelings = Key[int]()
    realized = Key[int]()
    impossible = Key[int]()
    undecided = Key[int]()
    rejected = Key[int]()
    verdict = Key[str]()
    evidence = Key[str]()
    success_low = Key[float | None]()
    success_high = Key[float | None]()
    failure = Key[str | None]()
    failure_reason = Key[str | None]()

    _shown = ("name", "params", "points", "groups", "labelings", "realized", "impossible", "undecided", "rejected")

    def _tables(self) -> list[list[Row]]:
        keys = [key for key in self._shown if key == "realized" or any(row.get(key) for row in self.json)]
        keys += ["mode"] * any(row.get("mode") == "sample" for row in self.json)
        keys += ["success_low", "success_high", "verdict", "evidence", "failure_reason", "dimension_at_most"]
        marked = [key for key in ("balanced", "expected_to_fail") if any(row.get(key) for row in self.json)]
        return [_select(self.json, keys + marked)]


class Record(Answer):
    """The largest set that `search` has found a class to shatter."""

    instance = Key[str | None]()
    points = Key[int]()
    upper_bound = Key[int | None]()
    exact = Key[bool]()
    ended_at = Key[str]()

    _shown = ("name", "params", "points", "verdict", "upper_bound", "exact", "ended_at")

    @property
    def coordinates(self) -> list[list[Fraction]]:
        """The points of the set."""
        points: list[list[Fraction]] = exact(parse(self.certificate.partition("\n")[0])["points"])
        return points


class Dimension(Answer):
    """From `vcdim`. Where nothing can be run for `inputs=`, it has only the known bounds and the reason."""

    dimension = Key[int]()
    exact = Key[bool]()
    basis = Key[str]()
    evidence = Key[str]()
    lower_bound = Key[int | None]()
    upper_bound = Key[int | None]()
    reason = Key[str]()

    _shown = ("name", "params", "points", "groups", "dimension", "exact", "basis", "evidence")

    @property
    def subset(self) -> list[Hashable]:
        """The rows that are shattered, or with `group=` the names of the groups."""
        row = self._row("subset")
        if row["groups"] is None:
            return self._named(row["subset"])
        names = list(dict.fromkeys(origin["group"] for origin in self._origins()))
        return [names[i] for i in row["subset"]]

    @property
    def growth(self) -> pd.DataFrame:
        """The growth function, if `growth=True` asked for it."""
        return frame(self._row("growth").get("growth") or [])

    def plot(self, ax: Axes | None = None) -> Axes:
        """The growth function beside its bounds."""
        if not self._row("plot").get("growth"):
            raise ValueError("the plot is of the growth function, which needs growth=True")
        return _plots.growth(self.json[0], ax)

    def _tables(self) -> list[list[Row]]:
        known = [row for row in self.json if "bounds" in row]
        found = [row for row in self.json if "bounds" not in row]
        return [_select(found, self._shown), _select(known, (*Bounds._shown, "reason"))]


class Bounds(Answer):
    """The known bounds on a VC dimension. One that is `claimed` has not been checked."""

    lower_bound = Key[int | None]()
    upper_bound = Key[int | None]()
    lower_bound_claimed = Key[bool]()
    upper_bound_claimed = Key[bool]()
    exact = Key[bool]()
    boolean_inputs_only = Key[bool]()

    _shown = (
        "name",
        "params",
        "lower_bound",
        "lower_bound_claimed",
        "upper_bound",
        "upper_bound_claimed",
        "boolean_inputs_only",
    )

    def to_pandas(self) -> pd.DataFrame:
        """A row for each bound, with its source."""
        return frame([{"name": row["name"], "params": row["params"], **b} for row in self.json for b in row["bounds"]])

    def _tables(self) -> list[list[Row]]:
        each = self.json[0]["bounds"] if len(self) == 1 else []
        return [*super()._tables(), _select(each, ("side", "value", "basis", "source", "formula"))]

    def _notes(self) -> list[str]:
        return [*super()._notes(), *dict.fromkeys(note for row in self.json for note in row["notes"])]


class Explanation(Answer):
    """One labeling, with the parameters that realize it or the rows that refute it."""

    outcome = Key[str]()
    evidence = Key[str]()
    reason = Key[str]()
    labeling = Key[str]()

    _shown = ("outcome", "evidence", "reason", "weak_separation")

    @cached_property
    def _details(self) -> Row:
        details: Row = parse(self._call.java.explained().details())
        return details

    @property
    def witness(self) -> dict[str, Any] | None:
        """The parameters of any class, laid out as in a certificate."""
        witness: dict[str, Any] | None = exact(self.json[0].get("witness"))
        return witness

    @property
    def weights(self) -> dict[Hashable, Fraction] | None:
        """For a half-space or a polynomial that realizes the labeling, its weights by column or monomial."""
        terms = self._terms()
        return None if terms is None else terms[1]

    @property
    def bias(self) -> Fraction | None:
        """The constant that goes with `weights`. Label 1 is where their sum is positive."""
        terms = self._terms()
        return None if terms is None else terms[0]

    def _terms(self) -> tuple[Fraction, dict[Hashable, Fraction]] | None:
        model = self._details["model"]
        if model["kind"] not in ("polynomial", "rounded-halfspace", "margin") or self.outcome != "realized":
            return None
        weights = exact(self.json[0]["witness"]["weights"])
        columns = self.json[0].get("columns") or range(self._details["coordinates"])
        names: list[Hashable] = [self._call.columns.get(column, column) for column in columns]
        factors = [f"x{name}" if isinstance(name, int) else str(name) for name in names]
        for degree in range(2, model.get("degree", 1) + 1):
            names += map("*".join, itertools.combinations_with_replacement(factors, degree))
        if len(set(names)) < len(names):
            raise ValueError("two terms have the same name; witness has the weights in their order")
        return weights.pop(0) if model.get("bias", True) else Fraction(0), dict(zip(names, weights, strict=True))

    @property
    def refuting_rows(self) -> list[Hashable] | None:
        """Rows whose labels are impossible by themselves."""
        positions = self._details["refuting"]
        return None if positions is None else self._named(positions)

    @property
    def weak_separation(self) -> str | None:
        """For an impossible labeling, whether it is separated with some rows on the boundary: yes, no or unknown."""
        found: str | None = self.json[0].get("weak_separation")
        return found

    @property
    def certificate(self) -> str:
        """The text of a certificate file with this one labeling."""
        return str(self._call.java.explained().certificate())

    def to_pandas(self) -> pd.DataFrame:
        """A row for each point, with its label and its output or its part in the refutation."""
        row = self.json[0]
        points: list[Row] = [{"label": int(label)} for label in row["labeling"]]
        for point, output in zip(points, row["outputs"], strict=False):
            point["output"] = output
        refuting = self._details["refuting"]
        multipliers = exact(row.get("refutation", {}).get("multipliers", {}))
        for i, point in enumerate(points if refuting is not None else []):
            point["refutes"] = i in refuting
            if multipliers:
                point["multiplier"] = multipliers.get(str(i), Fraction(0))
        return frame(points).set_axis(self._named(range(len(points))))

    def plot(self) -> _plots.Drawing:
        """The drawing of `explain --svg`: the plane if the points lie in one, or the run of a net."""
        return _plots.Drawing(self._call.java.explained().svg(None))

    def _tables(self) -> list[list[Row]]:
        terms, rows = self._terms(), self.refuting_rows
        weights = [("(bias)", terms[0]), *terms[1].items()] if terms else []
        return [
            *super()._tables(),
            [{"term": str(name), "weight": weight} for name, weight in weights],
            [{"refuting row": str(row)} for row in rows or []],
        ]

    def _notes(self) -> list[str]:
        return [*super()._notes(), *self._details["notes"]]


class Separation(Answer):
    """Whether a logistic regression is separated, and by which columns and rows."""

    separation = Key[str]()
    separated_rows = Key[int | None]()
    rows = Key[int]()
    direction = Key[str | None]()
    reason = Key[str | None]()

    _shown = ("separation", "separated_rows", "rows", "direction", "reason")

    @property
    def separates_alone(self) -> list[str]:
        """The columns and levels that separate by themselves."""
        return [each["name"] for each in self.json[0]["separates_alone"]]

    @property
    def certificate(self) -> str:
        """The text of the certificate, which `verify` checks against the table."""
        return str(self._call.door.read(self._stored("certificate")))

    def _stored(self, key: str) -> str:
        if self.json[0][key] is None:
            raise ValueError(f"this answer of {self._call.command} has no {key}")
        return str(self.json[0][key])

    def to_pandas(self) -> pd.DataFrame:
        """A row for each coefficient, which says whether its estimate is finite."""
        return frame(self.json[0]["coefficients"], ["name", "estimate", "evidence", "equals"])

    def separated(self) -> pd.DataFrame:
        """All the separated rows. For data from memory, they have its index."""
        import pandas as pd

        path = self._stored("rows_table")
        local = path.startswith("file:")
        rows = pd.read_parquet(path[len("file:") :]) if local else self._call.spark.read.parquet(path).toPandas()
        if self._call.index is None:
            return rows.dropna(axis="columns", how="all") if len(rows) else rows
        rows = rows.sort_values("line")
        kept = ["id", "label"] if rows["id"].notna().any() else ["label"]
        return rows[kept].set_axis(self._call.index[rows["line"].to_numpy(dtype="int64") - 1])

    def _tables(self) -> list[list[Row]]:
        infinite = [each for each in self.json[0]["coefficients"] if each["estimate"] not in ("finite", "unknown")]
        alone = [{"separates alone": each["name"], "why": each["reason"]} for each in self.json[0]["separates_alone"]]
        return [*super()._tables(), _select(infinite, ("name", "estimate", "evidence", "equals")), alone]


class _Compared(Answer):
    """A part is about one set of points, and has the rows of its shuffled control after its own."""

    def _parts(self) -> list[list[Row]]:
        parts: dict[tuple[str, str], list[Row]] = {}
        for row in self.json:
            parts.setdefault((str(row.get("params")), row.get("points_name") or row["title"]), []).append(row)
        return [sorted(rows, key=lambda row: bool(row.get("shuffled"))) for rows in parts.values()]

    @property
    def control(self: A) -> A | None:
        """The same for rows that were dealt to the groups at random, if there are groups."""
        rows = [row for row in self.json if row["shuffled"]]
        return type(self)(rows, self._call) if rows else None

    def _tables(self) -> list[list[Row]]:
        firsts = [next(rows) for part in self._parts() for _, rows in itertools.groupby(part, _is_control)]
        idle = [key for key in ("shuffled", "sampled", "tail") if not any(row.get(key) for row in firsts)]
        return [_select(firsts, [key for key in self._shown if key not in idle])]


def _is_control(row: Row) -> bool:
    return bool(row.get("shuffled"))


class Capacity(_Compared):
    """Capacity curves. The crossing is the size at which half of the labelings are realized, with its 95% band."""

    points_name = Key[str]()
    weights = Key[int]()
    crossing = Key[float | None]()
    crossing_low = Key[float | None]()
    crossing_high = Key[float | None]()
    crossing_per_weight = Key[float | None]()

    _shown = (
        "name",
        "params",
        "points_name",
        "shuffled",
        "weights",
        "crossing",
        "crossing_low",
        "crossing_high",
        "crossing_per_weight",
    )

    @property
    def certificate(self) -> str:
        raise ValueError("each trial of capacity is checked, but none keeps a certificate")

    def plot(self, ax: Axes | None = None) -> Axes:
        """The curves with their bands, and any controls."""
        return _plots.capacity(self._parts(), ax)

    def _tables(self) -> list[list[Row]]:
        """These are estimates, whose further digits say nothing."""
        rows = super()._tables()[0]
        return [[{key: round(x, 2) if isinstance(x, float) else x for key, x in row.items()} for row in rows]]


def _decimal(value: float) -> Fraction:
    """A bound on a margin is a short decimal, which its double gives back."""
    return Fraction(repr(value))


class Margins(_Compared):
    """Checked bounds on the margin of one labeling, or on the median margin of many."""

    points_name = Key[str]()
    labelings = Key[int]()
    positive = Key[int]()
    margin_low = Key[Fraction](_decimal)
    margin_high = Key[Fraction](_decimal)
    relative_low = Key[float | None]()
    relative_high = Key[float | None]()
    radius = Key[float]()

    _shown = (
        "points_name",
        "shuffled",
        "points",
        "labelings",
        "sampled",
        "positive",
        "tail",
        "margin_low",
        "margin_high",
    )

    @property
    def certificate(self) -> str:
        """The proofs of the bounds. They can be far larger than the data, so they are kept only on request."""
        if self._call.proofs is None:
            raise ValueError("margin keeps its certificate only with certificate=True, or a file's name")
        return self._call.proofs.read_text(encoding="utf-8")

    def plot(self, ax: Axes | None = None) -> Axes:
        """The low bounds of the margins over the radius, for each set of points and its control."""
        return _plots.margins(self._parts(), ax)

    def _notes(self) -> list[str]:
        many = any(row["labelings"] > 1 for row in self.json if "margins" in row)
        return ["the bounds are on the median margin of these labelings"] * many + super()._notes()
