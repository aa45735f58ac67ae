"""The figures as a table, beside what each must reach and what it aims at."""

from collections.abc import Mapping
from string import Formatter
from typing import Any

# What is measured, its figures, and the most that it may be, and should be.
ROWS = (
    ("The floor's roll, p50", "{floor_p50_ms:.2f} ms", "", ""),
    (
        "A roll, to the last of six streams, p50",
        "{roll_p50_ms:.1f} ms, {roll_p50_ratio:.1f}x",
        "12x",
        "6x",
    ),
    ("  in Horror", "{roll_horror_ms:.1f} ms, {roll_horror_ratio:.1f}x", "", ""),
    ("  in Fortune", "{roll_fortune_ms:.1f} ms, {roll_fortune_ratio:.1f}x", "", ""),
    ("  in Karma", "{roll_karma_ms:.1f} ms, {roll_karma_ratio:.1f}x", "", ""),
    ("  with all four on", "{roll_all_four_ms:.1f} ms, {roll_all_four_ratio:.1f}x", "", ""),
    ("A sheet at a live table, p50", "{sheet_ms:.1f} ms, {sheet_ratio:.1f}x", "15x", "8x"),
    ("  of a table not yet drawn, once", "{sheet_cold_ms:.1f} ms", "", ""),
    ("  its queries, without an account", "{sheet_queries}", "12", "8"),
    ("The dashboard at a live table, p50", "{dashboard_ms:.1f} ms", "", ""),
    (
        "  its queries, 2 and 12 players",
        "{dashboard_queries_2}, {dashboard_queries_12}",
        "equal",
        "",
    ),
    ("First load of a sheet", "{first_load_kb:.0f} kB", "150 kB", "90 kB"),
    ("  of the dashboard", "{first_load_dashboard_kb:.0f} kB", "150 kB", "90 kB"),
    ("300 tables: the floor's p95", "{busy_floor_p95_ms:.2f} ms", "", ""),
    ("  a roll, p50", "{busy_p50_ms:.1f} ms", "", ""),
    ("  a roll, p95", "{busy_p95_ms:.1f} ms, {busy_p95_ratio:.1f}x", "40x", "15x"),
    ("  rolls lost", "{busy_lost} of {busy_rolls}", "none", ""),
    (
        "  p95 if half are idle",
        "{half_p95_ms:.1f} ms, {half_lost} lost",
        "",
        "",
    ),
    ("  memory", "{busy_memory_mb:.0f} MB", "200 MB", "120 MB"),
    ("  the floor's memory", "{busy_floor_memory_mb:.0f} MB", "", ""),
    (
        "100,000 rolls against 1,000: a roll",
        "{long_roll_ms:.1f} ms, {long_roll_ratio:.2f}x",
        "1.5x",
        "1.1x",
    ),
    ("  a sheet", "{long_sheet_ms:.1f} ms, {long_sheet_ratio:.2f}x", "1.5x", "1.1x"),
    ("  a page of history", "{long_history_ms:.1f} ms, {long_history_ratio:.2f}x", "1.5x", "1.1x"),
    (
        "Against 10,000: statistics",
        "{long_statistics_ms:.0f} ms, {long_statistics_ratio:.1f}x",
        "10x",
        "",
    ),
    ("  the memory that they leave in use", "{long_statistics_growth_mb:.1f} MB", "flat", ""),
    ("  fairness", "{long_fairness_ms:.0f} ms, {long_fairness_ratio:.1f}x", "10x", ""),
    ("A flood at one table: rolls refused", "{flood_refused} of {flood_rolls}", "", ""),
    ("  the slowest answer", "{flood_slowest_answer_ms:.0f} ms", "2,000 ms", ""),
    ("  Pause, to the last of six streams", "{flood_pause_ms:.0f} ms", "", ""),
    ("  the longest delay at another table", "{flood_delay_ms:.0f} ms", "250 ms", ""),
    ("The heaviest requests: the longest delay", "{heavy_delay_ms:.0f} ms", "250 ms", ""),
    ("  the server's peak memory, capped at 1 GB", "{heavy_memory_mb:.0f} MB", "", ""),
    ("Rolls a second, 8 tables flat out", "{rolls_a_second:.0f}", "", ""),
    (
        "PostgreSQL, 1 worker: p50, rolls a second",
        "{postgres_1_roll_p50_ms:.1f} ms, {postgres_1_rolls_a_second:.0f}",
        "",
        "",
    ),
    ("  2 workers", "{postgres_2_roll_p50_ms:.1f} ms, {postgres_2_rolls_a_second:.0f}", "", ""),
    ("Tap to the GM's screen in Chromium, p50", "{tap_ms:.0f} ms", "", ""),
    ("From start to serving", "{start_s:.2f} s", "", ""),
)


def as_table(figures: Mapping[str, Any]) -> str:
    """A row is left out if it was not measured."""
    rows = [("Measure", "Measured", "Must reach", "Aim")]
    for name, shape, must, aim in ROWS:
        if all(figures.get(key) is not None for _, key, _, _ in Formatter().parse(shape) if key):
            rows.append((name, shape.format_map(figures), must, aim))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
