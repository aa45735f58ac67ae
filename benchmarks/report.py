"""The figures as a table."""

from collections.abc import Mapping
from string import Formatter
from typing import Any

# What is measured, and how its figures are written. An "x" is a ratio to the floor, or as named.
ROWS = {
    "The floor's roll, p50": "{floor_p50_ms:.2f} ms",
    "A plain roll, to the last of six streams, p50": "{roll_p50_ms:.1f} ms, {roll_p50_ratio:.1f}x",
    "  in Horror": "{roll_horror_ms:.1f} ms, {roll_horror_ratio:.1f}x",
    "  in Fortune": "{roll_fortune_ms:.1f} ms, {roll_fortune_ratio:.1f}x",
    "  in Karma": "{roll_karma_ms:.1f} ms, {roll_karma_ratio:.1f}x",
    "  with all four on": "{roll_all_four_ms:.1f} ms, {roll_all_four_ratio:.1f}x",
    "A roll that changes a sheet": "{hindered_p50_ms:.1f} ms, {hindered_p50_ratio:.1f}x",
    "An award": "{award_p50_ms:.1f} ms, {award_p50_ratio:.1f}x",
    "A scene's end": "{end_p50_ms:.1f} ms, {end_p50_ratio:.1f}x",
    "The mix at one table: p50, p95": "{mix_p50_ms:.1f} ms, {mix_p95_ms:.1f} ms",
    "A large campaign against the usual: a roll": "{large_roll_ms:.1f} ms, {large_roll_ratio:.2f}x",
    "  one that changes a sheet": "{large_hindered_ms:.1f} ms, {large_hindered_ratio:.2f}x",
    "  an award": "{large_award_ms:.1f} ms, {large_award_ratio:.2f}x",
    "The GM's stream for a roll, 200 complications waiting": "{complications_roll_kb:.1f} kB",
    "  for one that changes a sheet": "{complications_hindered_kb:.1f} kB",
    "Regions rendered for an autosave of a private note": "{autosave_regions}",
    "A sheet at a live table, p50": "{sheet_ms:.1f} ms, {sheet_ratio:.1f}x",
    "  of a table not yet rendered, once": "{sheet_cold_ms:.1f} ms",
    "  its queries, without an account": "{sheet_queries}",
    "The dashboard at a live table, p50": "{dashboard_ms:.1f} ms",
    "  its queries, 2 and 12 players": "{dashboard_queries_2}, {dashboard_queries_12}",
    "First load of a sheet": "{first_load_kb:.0f} kB",
    "  of the dashboard": "{first_load_dashboard_kb:.0f} kB",
    "300 tables at 20 actions a second: the floor's p95": "{busy_floor_p95_ms:.2f} ms",
    "  the mix: p50, p95": "{busy_p50_ms:.1f} ms, {busy_p95_ms:.1f} ms, {busy_p95_ratio:.1f}x",
    "  refused, lost": "{busy_refused}, {busy_lost} of {busy_actions}",
    "  memory, and the floor's": "{busy_memory_mb:.0f} MB, {busy_floor_memory_mb:.0f} MB",
    "At 60 a second: p95, the slowest answer": "{rush_p95_ms:.0f} ms, {rush_max_ms:.0f} ms",
    "  refused or lost": "{rush_refused}, {rush_lost} of {rush_actions}",
    "100,000 rolls against 1,000: a roll": "{long_roll_ms:.1f} ms, {long_roll_ratio:.2f}x",
    "  a sheet": "{long_sheet_ms:.1f} ms, {long_sheet_ratio:.2f}x",
    "  a page of history": "{long_history_ms:.1f} ms, {long_history_ratio:.2f}x",
    "Against 10,000: statistics": "{long_statistics_ms:.0f} ms, {long_statistics_ratio:.1f}x",
    "  the memory that they leave in use": "{long_statistics_growth_mb:.1f} MB",
    "  fairness": "{long_fairness_ms:.0f} ms, {long_fairness_ratio:.1f}x",
    "2,000 pages against none: a roll": "{notebook_roll_ms:.1f} ms, {notebook_roll_ratio:.2f}x",
    **{
        label: f"{{notebook_{key}_ms:.1f}} ms, {{notebook_{key}_ratio:.2f}}x; "
        f"{{notebook_{key}_player_ms:.1f}} ms, {{notebook_{key}_player_ratio:.2f}}x"
        for key, label in (
            ("page", "Against 20, for the GM and a player: a page"),
            ("completion", "  completion"),
            ("search", "  a search for a word that is in every page"),
        )
    },
    "Importing 600 notes": "{notebook_import_s:.1f} s",
    "  the longest delay that it causes at another table": "{notebook_import_delay_ms:.0f} ms",
    "A flood at one table: rolls refused": "{flood_refused} of {flood_rolls}",
    "  the slowest answer": "{flood_slowest_answer_ms:.0f} ms",
    "  Pause, to the last of six streams": "{flood_pause_ms:.0f} ms",
    "  the longest delay at another table": "{flood_delay_ms:.0f} ms",
    "The heaviest requests: the longest delay": "{heavy_delay_ms:.0f} ms",
    "  the server's peak memory, capped at 1 GB": "{heavy_memory_mb:.0f} MB",
    "Rolls a second, 8 tables flat out": "{rolls_a_second:.0f}",
    "PostgreSQL, 1 worker": "{postgres_1_roll_p50_ms:.1f} ms, {postgres_1_rolls_a_second:.0f}/s",
    "  2 workers": "{postgres_2_roll_p50_ms:.1f} ms, {postgres_2_rolls_a_second:.0f}/s",
    "Tap to the GM's screen in Chromium, p50": "{tap_ms:.0f} ms",
    "From start to serving": "{start_s:.2f} s",
}


def as_table(figures: Mapping[str, Any]) -> str:
    """Return a line for each row that was measured."""
    rows = {
        name: shape.format_map(figures)
        for name, shape in ROWS.items()
        if all(figures.get(key) is not None for _, key, _, _ in Formatter().parse(shape) if key)
    }
    width = max(map(len, rows), default=0)
    return "\n".join(f"{name:{width}}  {figure}" for name, figure in rows.items())
