# Snakemake reads this by itself. `typelens run` passes the same values as flags.

# Code and environments are tracked by a hash in each rule's params, which ignores comments.
rerun-triggers: [mtime, params, input]
# An artifact of any size counts as changed by its content, not its time.
max-checksum-file-size: 1000000000000
# A job that was killed starts again by itself.
rerun-incomplete: true
# A job that fails holds up only what depends on it.
keep-going: true
