"""Puts the library's metadata, and every installed rule and frontend, into a frozen app."""

from PyInstaller.utils.hooks import collect_entry_point

datas: list[tuple[str, str]] = []
hiddenimports: list[str] = []
for group in ("bluffstopp.rules", "bluffstopp.frontends"):
    metadata, modules = collect_entry_point(group)
    datas += metadata
    hiddenimports += modules
