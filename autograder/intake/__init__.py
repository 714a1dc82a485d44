"""From whatever was handed in to a notebook that can be run. Reads files, never changes them."""
