"""Draws the bundled exhibit as SVG and renders its PNGs."""
