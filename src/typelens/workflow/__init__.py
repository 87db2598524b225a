"""What joins the package to Snakemake and DVC. Domain code never imports it."""
