from lipread.corpus.prepared import read_prepared
from lipread.teaching.enrolment import Enrolment, Step
from samples import said


def offer(enrolment, utterance):
    return enrolment.apply(enrolment.assessment_job(utterance)())


def test_teaching_asks_again_for_an_odd_take_and_warns_of_twins(model):
    kept = []
    enrolment = Enrolment(model, [Step("on"), Step("gone")], [], kept.extend)
    offer(enrolment, said("web+hello", 1))
    assert "unlike" in offer(enrolment, said("stop"))
    offer(enrolment, said("web+hello", 2))
    assert offer(enrolment, said("web+hello", 3)) == "Learned “on”."
    messages = [offer(enrolment, said("web+hello", take)) for take in (4, 5, 6)]
    assert "“gone” looks like “on”" in messages[-1]
    assert enrolment.label is None and len(kept) == 6


def test_teaching_never_learns_from_takes_of_different_commands(model, data):
    takes = read_prepared(data / "miracl" / "lips" / "F01.npz")
    first = {take.label: take.utterance for take in takes if take.number == 1}
    kept = []
    enrolment = Enrolment(model, [Step("lights on")], [], kept.extend)
    for label in ("next", "hello", "begin", "connection", "navigation"):
        offer(enrolment, first[label])
        assert not kept
    for take in takes:
        if take.label == "thank you" and take.number <= 3:
            offer(enrolment, take.utterance)
    assert len(kept) == 3 and not {lesson.utterance for lesson in kept} & {first["navigation"]}
