"""Pictures and pages: viewer, video, report and sweeps."""
