from benchmarks.soak import soak


def test_a_short_day_at_a_stand(window):
    figures = soak(window, hours=0.1, visit_seconds=12)
    assert figures["failures"] == 0 and figures["games played"]
    assert figures["words"] > 10 and figures["camera losses"] > 3
    for name, allowed in (("MB", 25), ("threads", 0), ("files", 0)):
        halfway, at_the_end = figures[name]
        assert at_the_end <= halfway + allowed, name
