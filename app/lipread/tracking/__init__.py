"""From frames to utterances: trackers, the lip patch, shape regression, the silence gate."""
