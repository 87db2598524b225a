# Sized for a 2-core machine. These are the schema's own defaults, listed in config/README.md.
{}
