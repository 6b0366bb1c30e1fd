site_name: bluffstopp
site_description: A rules engine for Bluffstopp, the Swedish bluffing card game.
use_directory_urls: false

theme:
  name: material
  font: false  # The site loads nothing from elsewhere.
  favicon: images/icon.svg
  icon:
    logo: material/cards-playing
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: teal
      accent: teal
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: teal
      accent: teal
      toggle: {icon: material/weather-sunny, name: Switch to light mode}
extra_css: [style.css]
extra_javascript: [copy.js, names.js]

exclude_docs: |
  signatures.py
  __pycache__/

validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn

markdown_extensions:
  - admonition
  - attr_list
  - tables
  - toc: {permalink: true, toc_depth: 3}
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.snippets:
      base_path: ["."]  # So build from the top of the checkout.
      check_paths: true

plugins:
  - search
  - autorefs: {link_titles: false}  # They would show private module paths.
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [docs/signatures.py]
            docstring_section_style: list
            filters: ["!^_"]
            group_by_category: false
            heading_level: 3
            show_root_heading: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_root_full_path: false
            show_signature_annotations: true
            show_source: false
            show_symbol_type_toc: true
            signature_crossrefs: true
            line_length: 80

nav:
  - Home: index.md
  - Start:
      - quickstart.md
      - concepts.md
      - tutorial.md
      - cookbook.md
  - The game:
      - rules.md
      - regler.md
      - terminal.md
      - web.md
  - How to:
      - howto/claims.md
      - howto/deals.md
      - howto/combine.md
      - howto/secrets.md
      - howto/frontend.md
      - howto/bot.md
      - howto/host.md
      - howto/server.md
      - howto/records.md
      - howto/compare.md
      - howto/train.md
      - howto/testing.md
  - Reference:
      - reference/hooks.md
      - reference/errors.md
      - reference/json.md
      - reference/cli.md
      - reference/arena-command.md
  - API:
      - api/bluffstopp.md
      - api/playing.md
      - api/cards.md
      - api/events.md
      - api/rules.md
      - api/variants.md
      - api/testing.md
      - api/codec.md
      - api/table.md
      - api/host.md
      - api/frontends.md
      - api/bots.md
      - api/arena.md
      - api/rl.md
  - Project:
      - expert.md
      - speed.md
      - contributing.md
      - changelog.md
