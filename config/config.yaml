# yaml-language-server: $schema=schema.json
# Settings left out come from the preset: demo (minutes), standard (an hour or two) or thesis (GPU nodes).
preset: demo
seed: 0

# Paths are absolute, or relative to the project folder. With neither, the demo's fonts and videos are used.
fonts:
  path: null
videos:
  path: null
