"""Takes a bulk download from Canvas or Moodle into `submitted/`."""
