"""A bar chart as SVG."""

from html import escape
from typing import NamedTuple

WIDTH, LEFT, RIGHT, TOP, ROW = 720, 140, 70, 52, 30


class Bar(NamedTuple):
    label: str
    value: float
    highlighted: bool


def text(x: float, y: float, content: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(content)}</text>'


def draw_bar(bar: Bar, y: int, unit: float) -> list[str]:
    length = bar.value * unit
    colour = "#0969da" if bar.highlighted else "#8c959f"
    return [
        text(LEFT - 10, y + 16, bar.label, 'text-anchor="end"'),
        f'<rect x="{LEFT}" y="{y}" width="{length:.1f}" height="22" rx="2" fill="{colour}"/>',
        text(LEFT + length + 8, y + 16, f"{bar.value:.1f}×", 'font-weight="bold"'),
    ]


def draw(title: str, bars: list[Bar], note: str) -> str:
    """The longest bar comes first. The background is its own, so that it reads on light and dark pages."""
    bars = sorted(bars, key=lambda bar: -bar.value)
    height = TOP + ROW * len(bars) + 34
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" height="{height}"'
        ' font-family="sans-serif" font-size="14" fill="#1f2328" role="img">',
        f"<title>{escape(title)}</title>",
        f'<rect width="{WIDTH}" height="{height}" rx="6" fill="#ffffff"/>',
        text(16, 30, title, 'font-size="16" font-weight="bold"'),
    ]
    for row, bar in enumerate(bars):
        parts += draw_bar(bar, TOP + ROW * row, (WIDTH - LEFT - RIGHT) / bars[0].value)
    return "\n".join(parts + [text(16, height - 14, note, 'font-size="12" fill="#59636e"'), "</svg>", ""])
